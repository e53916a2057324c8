// Standard normal numbers, by Box and Muller's transform: two from each draw of a stream.
//
// They have a float's precision, reach 6.6 standard deviations, and are the same on every platform.
#pragma once

#include <span>

#include "kernels/random/stream.hpp"

namespace ochre {

/// A longer span starts with the same numbers.
void fill_normals(Stream stream, std::span<float> normals);

}  // namespace ochre
