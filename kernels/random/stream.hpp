// Random streams in which any draw can be had directly from its position.
//
// A stream's key comes from Philox4x64-10 (Random123). Its draws are a SplitMix64 sequence, which
// is a hash of key + position * increment: with no state to carry, lanes and threads can start
// anywhere.
#pragma once

#include <cstdint>
#include <string_view>

#include "kernels/host_device.hpp"

namespace ochre {

namespace scalar {
using Words = std::uint64_t;
OCHRE_HOST_DEVICE constexpr Words word(std::uint64_t value) { return value; }
template <int bits>
// NOLINTNEXTLINE(readability-identifier-naming): Highway's name
OCHRE_HOST_DEVICE constexpr Words ShiftRight(Words value) {
  return value >> bits;
}
#include "kernels/random/splitmix.inl"
}  // namespace scalar

struct Stream {
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

  std::uint64_t key = 0;

  /// Positions wrap, so the draws before position 0 exist too.
  OCHRE_HOST_DEVICE std::uint64_t counter(std::uint64_t position) const {
    return key + position * increment;
  }
  OCHRE_HOST_DEVICE std::uint64_t draw(std::uint64_t position) const {
    return scalar::splitmix(counter(position));
  }
  /// The draw as a number in [0, 1).
  double uniform(std::uint64_t position) const {
    return static_cast<double>(draw(position) >> 11) * 0x1p-53;
  }
  /// One of many independent streams, as for the rows of a field.
  Stream branch(std::uint64_t index) const { return {draw(index)}; }
};

/// The stream for one purpose in one replicate. `index` tells apart streams of the same name.
Stream make_stream(std::uint64_t seed, std::uint64_t replicate, std::string_view name,
                   std::uint64_t index = 0);

}  // namespace ochre
