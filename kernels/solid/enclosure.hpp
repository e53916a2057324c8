// Finds a box that holds a solid.
//
// A large box is cut into cells, intervals rule out those that are empty, and the rest make the
// next box. So no part of the solid within `furthest_search` of the origin is ever left out.
// If that gives no box, the search is made again out to its square.
#pragma once

#include <optional>

#include "kernels/field/formula.hpp"

namespace ochre::solid {

inline constexpr double furthest_search = 0x1p20;

/// With a margin on each side. Nothing if the solid is empty or a point, or cannot be shown to end.
std::optional<Region> enclosure(const field::Formula& formula);

/// The enclosure, or failing that the cube from -1 to 1.
Region default_window(const field::Formula& formula);

}  // namespace ochre::solid
