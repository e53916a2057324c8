// The length of the contour between a field's negative values and the rest, by marching squares.
//
// The contour crosses the line between two pixel centres a share a / (a - b) of the way from value
// a to value b, or halfway if either is not finite. For a smooth field the error falls as the
// square of the pixel. Where the field jumps, the contour is a staircase, up to 8% too long.
#pragma once

#include "kernels/grid.hpp"

namespace ochre::analysis {

/// In the window's units. The window's border does not count, and a contour that leaves the outer
/// pixel centres runs straight out to it. At a saddle, the shorter pair of segments is taken.
double perimeter(const Raster<float>& values, Window window);

}  // namespace ochre::analysis
