// Lattice noises in the plane and in space, with features about one unit across.
//
// Each lattice point's randomness is a hash of its place, so a noise has no table, is as good at
// negative coordinates as at positive ones, and repeats only after 2^30 cells.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "kernels/field/procedure.hpp"

namespace ochre::noise {

/// Worley's runs from 0 to 1, and the others from -1 to 1 with mean zero.
enum class Basis : std::uint8_t { perlin, simplex, value, worley };

inline constexpr std::uint32_t longest_period = 1 << 20;

struct Design {
  Basis basis = Basis::perlin;
  int dimensions = 2;  ///< With 2, the third coordinate is ignored.
  std::uint64_t seed = 0;
  std::array<std::uint32_t, 3> periods{};  ///< Along each axis, or 0 for none.

  auto operator<=>(const Design&) const = default;
};

std::shared_ptr<const field::Procedure> make_noise(const Design& design);

}  // namespace ochre::noise
