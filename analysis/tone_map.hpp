// Turns values into grey levels, 0 for black to 255 for white.
#pragma once

#include <cstdint>

#include "analysis/tone.hpp"
#include "kernels/buffer.hpp"

namespace ochre::analysis {

/// `T` is double, float, std::uint64_t or std::uint8_t. Values that are not finite are black.
template <class T>
Buffer<std::uint8_t> tone_map(const Buffer<T>& values, Tone tone);

}  // namespace ochre::analysis
