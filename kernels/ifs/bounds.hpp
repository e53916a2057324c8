// Bounds on an attractor, computed from the maps and never from samples.
#pragma once

#include <span>
#include <vector>

#include "kernels/grid.hpp"
#include "kernels/ifs/contraction.hpp"

namespace ochre::ifs {

/// The attractor's convex hull, from inside.
struct Outline {
  std::vector<Point> corners;  ///< Points of the attractor, anticlockwise.
  double slack;                ///< No point of the attractor is farther than this from their hull.
  /// A box around the attractor. Exact to rounding if every map keeps the axes aligned.
  Window box;
};

/// Grows the hull of the fixed points by its corners' images, until none lies noticeably outside.
/// The slack is at most `accuracy` times the attractor's size, or more if a work limit is reached.
Outline outline(std::span<const Affine> maps, Contraction contraction, double accuracy);

/// The bounding box of a box's image.
Window image(const Affine& map, const Window& box);

inline Window grown(const Window& box, double margin) {
  return {box.xmin - margin, box.xmax + margin, box.ymin - margin, box.ymax + margin};
}

}  // namespace ochre::ifs
