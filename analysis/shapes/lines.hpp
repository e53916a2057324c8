// Anti-aliased lines along a field's levels.
//
// A line is traced between the pixels, as in marching squares, and then each pixel finds the
// nearest piece of it. So its width is true however the field's slope varies, and the cost is in
// proportion to the pixels, whatever the width and the number of levels.
#pragma once

#include <span>

#include "analysis/shapes/crossings.hpp"

namespace ochre::analysis {

/// The ink in each pixel, from 0 to 1, of a line round the inside. It also follows features too
/// thin to hold a pixel's centre, and curves on which the value only touches zero.
Raster<float> outline_of(const Samples& field, double width);

/// Whether a level has a line where the value leaps over it.
enum class AtJumps : bool { gap, line };

/// The same for lines at `levels`, which rise. They stop at values that are not finite.
Raster<float> level_lines(const Samples& field, std::span<const float> levels, double width,
                          AtJumps at_jumps);

}  // namespace ochre::analysis
