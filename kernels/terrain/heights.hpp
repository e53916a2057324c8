// Heights on a grid of unit spacing, and the differences between them.
#pragma once

#include <type_traits>
#include <variant>

#include "kernels/grid.hpp"

namespace ochre::terrain {

using Surface = Raster<float>;
/// A profile in each row: one, or the coordinates of a path. A long, smooth one outgrows a float.
using Profiles = Raster<double>;
using Heights = std::variant<Surface, Profiles>;

template <class Real>
inline constexpr int dimensions_of = std::is_same_v<Raster<Real>, Surface> ? 2 : 1;

/// z(p + h) - z(p) at order 1, and z(p + 2h) - 2 z(p + h) + z(p) at order 2, for h = (right, down).
struct Difference {
  int right = 0;
  int down = 0;
  int order = 1;
};

}  // namespace ochre::terrain
