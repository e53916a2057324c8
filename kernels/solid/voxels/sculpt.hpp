// Bakes a formula into voxels, and changes them stroke by stroke.
#pragma once

#include <span>

#include "kernels/solid/voxels/voxels.hpp"

namespace ochre::solid {

struct Stroke {
  enum class Kind : std::uint8_t {
    add,      ///< The union with the brush.
    remove,   ///< The difference.
    smooth,   ///< A Gaussian blur within the brush, fading in over twice the blur's radius.
    restore,  ///< Makes the values distances again. It has no brush.
  };

  Kind kind;
  field::Formula brush{};
  double radius = 0;  ///< The blur's standard deviation.
};

/// A run of strokes that add and remove takes one pass over the voxels, and so does each other one.
Voxels sculpted(const field::Formula& start, std::span<const Stroke> strokes, int size,
                double reach);

}  // namespace ochre::solid
