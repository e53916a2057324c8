#include "kernels/ifs/pixel_system.hpp"

#include <algorithm>
#include <stdexcept>

namespace ochre::ifs {
namespace {

// At this many pixels from the origin, a double's last place is 1/4096 of a pixel.
constexpr double max_coordinate = 0x1p40;

/// The mean of the fixed points that attract.
Point central_point(std::span<const Affine> maps) {
  Point mean{0, 0};
  double count = 0;
  for (const Affine& map : maps) {
    const double det = determinant(map);
    if (det >= 1 || std::abs(map.a + map.d) >= 1 + det - 1e-12) continue;
    const Point fixed = fixed_point(map);
    ++count;
    mean = {mean.x + (fixed.x - mean.x) / count, mean.y + (fixed.y - mean.y) / count};
  }
  return mean;
}

/// Whether the whole attractor has one value of a coordinate. `inside` is in its convex hull.
bool is_flat(std::span<const Spatial> maps, std::size_t axis, const Vector& inside, double hair) {
  const auto keeps_level = [&](const Vector& point) {
    return std::ranges::all_of(maps, [&](const Spatial& map) {
      return std::abs(map(point)[axis] - inside[axis]) <= hair;
    });
  };
  return keeps_level(inside) &&
         std::ranges::all_of(maps.first(std::min<std::size_t>(maps.size(), 16)),
                             [&](const Spatial& map) { return keeps_level(map(inside)); });
}

bool has_singular_map(const Dynamics& dynamics) {
  return std::ranges::any_of(dynamics.spatial(), [&](const Spatial& map) {
    const Vector values = singular_values(map);
    return values[dynamics.is_solid() ? 2 : 1] <= 1e-12 * values[0];
  });
}

}  // namespace

PixelSystem::PixelSystem(const Dynamics& dynamics, const Grid& grid)
    : PixelFrame{grid.size,
                 {0, static_cast<double>(grid.size.columns), 0,
                  static_cast<double>(grid.size.rows)}},
      aspect((grid.window.height() / size.rows) / (grid.window.width() / size.columns)),
      world_(grid.window) {
  double magnitude = std::max(size.columns, size.rows);
  const auto include = [&](Point p) {
    if (!(std::abs(p.x) < max_coordinate && std::abs(p.y) < max_coordinate && aspect > 1e-12 &&
          aspect < 1e12)) {
      throw std::invalid_argument(
          "the pixels are too small for double precision: the window or the attractor is more than "
          "10^12 pixels from the origin");
    }
    magnitude = std::max({magnitude, std::abs(p.x), std::abs(p.y)});
    return p;
  };
  include(from_world(Point{0, 0}));
  for (const Spatial& map : dynamics.spatial()) {
    Spatial& restated =
        spatial.emplace_back(Spatial{map.matrix, from_world(map({world_.xmin, world_.ymin, 0}))});
    include({restated.shift[0], restated.shift[1]});
    for (const std::size_t other : {0, 2}) {
      restated.matrix[other][1] *= aspect;
      restated.matrix[1][other] /= aspect;
    }
    maps.push_back(restated.plane());
  }
  start = central_point(maps);

  const double hair = std::min(0x1p-42 * std::max(magnitude, 512.0), 0x1p-20);
  touching = 8 * hair;
  // Only these two causes give a line positive measure.
  const bool is_singular = has_singular_map(dynamics);
  const auto lift = [&](std::size_t axis) {
    return is_singular || is_flat(spatial, axis, {start.x, start.y, 0}, hair) ? hair : 0;
  };
  lift_ = {lift(0), lift(1)};
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const Vector lowered = spatial[i]({-lift_.x, -lift_.y, 0});
    spatial[i].shift = {lowered[0] + lift_.x, lowered[1] + lift_.y, lowered[2]};
    maps[i] = spatial[i].plane();
  }
  start = {start.x + lift_.x, start.y + lift_.y};
}

}  // namespace ochre::ifs
