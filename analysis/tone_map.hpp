// Turns values into grey levels, 0 for black to 255 for white.
//
// `T` is double, float, std::uint64_t or std::uint8_t.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/stretch.hpp"
#include "analysis/tone.hpp"
#include "kernels/buffer.hpp"

namespace ochre::analysis {

struct ToneMap {
  Buffer<std::uint8_t> levels;
  /// Given if neither black nor white stands for a fixed value, so that a reader needs both.
  std::optional<Stretch> stretch{};
};

/// Values that are not finite are black. Relief needs a value's neighbours, so here it is height.
/// A `range` takes the place of the values that the tone would choose for its ends.
template <class T>
ToneMap tone_map(const Buffer<T>& values, Tone tone, std::optional<Stretch> range = {});

}  // namespace ochre::analysis
