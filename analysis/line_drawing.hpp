// Pictures of curves, as a dark line on pale paper. Points that are not finite are left out.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/grid.hpp"

namespace ochre::analysis {

/// Height against position, filling a picture `side` wide and half as tall.
Raster<std::uint8_t> profile_drawing(std::span<const double> heights, int side);

/// A path in a square picture, at one scale on both axes and with y upwards. The line darkens from
/// start to end.
Raster<std::uint8_t> track_drawing(std::span<const double> xs, std::span<const double> ys,
                                   int side);

}  // namespace ochre::analysis
