// Sources of choices for the chaos game, good and deliberately bad.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "kernels/random/stream.hpp"

namespace ochre {

struct Generator {
  enum class Kind : std::uint8_t {
    splitmix,      ///< The stream itself, and the only one that lanes can share.
    mt19937,       ///< The Mersenne Twister's 32-bit words.
    randu,         ///< x' = 65539 x mod 2^31, whose triples lie on 15 planes.
    lcg_low_bits,  ///< The low 8 bits of x' = 1103515245 x + 12345.
    fibonacci,     ///< x'' = x' + x mod 2^18.
    logistic,      ///< x' = 4x(1 - x), used as it is.
    short_period,  ///< The stream's first `length` draws, again and again.
    de_bruijn,     ///< Every word of `length` symbols once, in a cycle. It ignores probabilities.
  };

  Kind kind = Kind::splitmix;
  std::uint64_t length = 0;
};

/// Fills a block with the next numbers in [0, 1]. Symbol i of a de Bruijn sequence is the middle of
/// the i-th of `symbols` equal parts.
using Uniforms = std::function<void(std::span<double>)>;

/// `seed` gives the starting state.
Uniforms start_generator(Generator generator, Stream seed, std::size_t symbols);

}  // namespace ochre
