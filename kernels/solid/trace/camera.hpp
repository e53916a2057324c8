// A pinhole camera that looks at a target, with y up.
#pragma once

#include <span>

#include "kernels/dual.hpp"
#include "kernels/grid.hpp"
#include "kernels/space.hpp"

namespace ochre::solid {

/// Angles are in degrees. With both at zero, the camera looks along -z, and x is to the right.
struct Camera {
  double azimuth = 30;    ///< About y, from +z towards +x.
  double elevation = 20;  ///< Towards +y.
  double distance = 4;
  double field_of_view = 30;  ///< Across the picture's longer side.
  Triple target{};
};

/// The ray of a pixel is at target + t forward + (distance + t) spread, for t from -distance. As t
/// starts from the target and not from the eye, a distant camera costs no precision.
struct View {
  View(const Camera& camera, Size picture);

  /// Through the pixel's centre.
  Triple spread(int row, int column) const {
    const double across = (column + 0.5 - size.columns / 2.0) * pitch;
    const double above = (size.rows / 2.0 - 0.5 - row) * pitch;
    return array_of<3>([&](int axis) { return across * right[axis] + above * up[axis]; });
  }
  /// The width of a pixel at t. Close to the eye it shrinks no further.
  double pixel_at(double t) const { return pitch * std::max(distance + t, distance / 16); }

  Size size;
  Triple target;
  double distance;
  double pitch;  ///< The width of a pixel, one unit from the eye.
  Triple right, up, forward;
};

/// The least distance at which the picture holds these regions from every azimuth, with a margin.
double framing_distance(const Camera& camera, Size size, std::span<const Region> regions);

inline double dot(const Triple& a, const Triple& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

}  // namespace ochre::solid
