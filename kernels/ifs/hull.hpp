// A convex polygon around an attractor, for asking where the attractor's pieces can be.
//
// Where maps overlap, the number of pieces that a bound cannot rule out grows as a high power of
// its slack, so a bounding box alone will not do.
#pragma once

#include <vector>

#include "kernels/grid.hpp"
#include "kernels/ifs/affine.hpp"
#include "kernels/ifs/bounds.hpp"
#include "kernels/ifs/pixel_system.hpp"

namespace ochre::ifs {

/// In the pixel coordinates of `system`.
class Hull {
 public:
  /// `inner` is in world coordinates.
  Hull(const Outline& inner, const PixelSystem& system);

  /// The bounding box of the hull's image.
  Window box(const Affine& map) const;
  /// Whether one of the image's sides has all of `block` beyond it. Singular maps are fine.
  bool side_excludes(const Affine& map, const Window& block) const;

 private:
  struct Side {
    Point normal;
    double offset;
  };

  std::vector<Point> vertices_;
  std::vector<Side> sides_;
};

/// Whether a closed box meets a block, which excludes its high edges.
inline bool meets(const Window& box, const Window& block) {
  return box.xmax >= block.xmin && box.xmin < block.xmax && box.ymax >= block.ymin &&
         box.ymin < block.ymax;
}

}  // namespace ochre::ifs
