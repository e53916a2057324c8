// Shaded relief: a surface as it looks from above, lit from the upper left.
#pragma once

#include <cstdint>

#include "kernels/grid.hpp"

namespace ochre::analysis {

/// Brightness is Lambert's cosine law for light 45 degrees above the horizon, mixed with a little
/// of the height. Slopes are central differences, divided by their own root mean square, so the
/// picture does not depend on the amplitude. Heights that are not finite are black.
///
/// `T` is double, float, std::uint64_t or std::uint8_t.
template <class T>
Raster<std::uint8_t> shaded_relief(const Buffer<T>& heights, Size size);

}  // namespace ochre::analysis
