// Bounds on an attractor, computed from the maps and never from samples.
#pragma once

#include <optional>
#include <span>

#include "kernels/grid.hpp"
#include "kernels/ifs/affine.hpp"

namespace ochre::ifs {

struct Disc {
  Point centre;
  double radius;
};

/// A disc that holds the attractor. There is one if all long enough compositions contract, even if
/// single maps do not. Empty for a system that contracts only on average.
std::optional<Disc> enclosing_disc(std::span<const Affine> maps);

struct Reach {
  double bound;   ///< No point of the attractor has a larger direction . x.
  Point contact;  ///< A point of the attractor that comes close.
};

/// How far the attractor, which lies in `disc`, reaches in a direction.
///
/// Best-first branch and bound over compositions. It stops within `accuracy` times the attractor's
/// size, or at a work limit with the bound that it has.
Reach reach(std::span<const Affine> maps, const Disc& disc, Point direction, double accuracy);

/// The attractor's bounding box. Exact to rounding if every map keeps the axes aligned.
Window bounding_box(std::span<const Affine> maps, const Disc& disc, double accuracy);

/// The bounding box of a box's image.
Window image(const Affine& map, const Window& box);

}  // namespace ochre::ifs
