// Turns values into grey levels, 0 for black to 255 for white.
#pragma once

#include <cstdint>

#include "kernels/buffer.hpp"

namespace ochre::analysis {

enum class Tone : std::uint8_t {
  /// Density on a logarithmic scale. Zero is black, and the least positive value is still visible.
  log,
  /// 16 levels for each hit, so white from 16 hits on.
  x16,
  /// From the least value, or zero if that is lower, to the greatest.
  linear,
};

/// `T` is double, std::uint64_t or std::uint8_t. Values that are not finite are black.
template <class T>
Buffer<std::uint8_t> tone_map(const Buffer<T>& values, Tone tone);

}  // namespace ochre::analysis
