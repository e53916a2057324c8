#include "kernels/solid/trace/camera.hpp"

#include "kernels/portable_math.hpp"

namespace ochre::solid {

View::View(const Camera& camera, Size picture)
    : size(picture), target(camera.target), distance(camera.distance) {
  const portable::Rotation half = portable::rotation(camera.field_of_view / 2);
  const portable::Rotation turn = portable::rotation(camera.azimuth);
  const portable::Rotation tilt = portable::rotation(camera.elevation);
  pitch = 2 * half.sin / half.cos / std::max(size.columns, size.rows);
  right = {turn.cos, 0, -turn.sin};
  up = {-tilt.sin * turn.sin, tilt.cos, -tilt.sin * turn.cos};
  forward = {-tilt.cos * turn.sin, -tilt.sin, -tilt.cos * turn.cos};
}

/// As the camera orbits, each corner goes round a level circle, which must stay within four planes.
double framing_distance(const Camera& camera, Size size, std::span<const Region> regions) {
  constexpr double filled = 0.98;
  const double pitch = View(camera, size).pitch;
  const double wide = filled * pitch * size.columns / 2;
  const double tall = filled * pitch * size.rows / 2;
  const auto [cos, sin] = portable::rotation(camera.elevation);
  double distance = 0;
  for (const Region& region : regions) {
    const auto furthest = [&](int axis) {
      return std::max(region.high[axis] - camera.target[axis],
                      camera.target[axis] - region.low[axis]);
    };
    const double radius = std::sqrt(furthest(0) * furthest(0) + furthest(2) * furthest(2));
    for (const double y : {region.low[1], region.high[1]}) {
      const double height = y - camera.target[1];
      distance =
          std::max(distance, radius * std::sqrt(1 / (wide * wide) + cos * cos) + height * sin);
      for (const double near : {radius, -radius}) {
        distance = std::max(distance,
                            std::abs(height * cos - near * sin) / tall + height * sin + near * cos);
      }
    }
  }
  return distance;
}

}  // namespace ochre::solid
