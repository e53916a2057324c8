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

/// Whether a line on which this coordinate is constant can have positive measure. `inside` is in
/// the attractor's convex hull.
bool can_lie_along(double Point::*coordinate, std::span<const Affine> maps, Point inside,
                   double hair) {
  const auto is_singular = [](const Affine& map) {
    return std::abs(determinant(map)) <= 1e-12 * norm(map) * norm(map);
  };
  if (std::any_of(maps.begin(), maps.end(), is_singular)) return true;
  // Otherwise only if the whole attractor is on it: the maps keep two of its points there.
  const auto keep = [&](Point point) {
    return std::all_of(maps.begin(), maps.end(), [&](const Affine& map) {
      return std::abs(map(point).*coordinate - inside.*coordinate) <= hair;
    });
  };
  const auto shift = [&](const Affine& map) {
    return length(map(inside).x - inside.x, map(inside).y - inside.y);
  };
  return keep(inside) && keep(std::ranges::max(maps, {}, shift)(inside));
}

}  // namespace

PixelSystem::PixelSystem(std::span<const Affine> world_maps, const Grid& grid)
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
  for (const Affine& map : world_maps) {
    const Point shift = include(from_world(map({world_.xmin, world_.ymin})));
    maps.push_back({map.a, map.b * aspect, map.c / aspect, map.d, shift.x, shift.y});
  }
  start = central_point(maps);

  const double hair = std::min(0x1p-42 * std::max(magnitude, 512.0), 0x1p-20);
  touching = 8 * hair;
  lift_ = {can_lie_along(&Point::x, maps, start, hair) ? hair : 0,
           can_lie_along(&Point::y, maps, start, hair) ? hair : 0};
  for (Affine& map : maps)
    map = compose({1, 0, 0, 1, lift_.x, lift_.y}, compose(map, {1, 0, 0, 1, -lift_.x, -lift_.y}));
  start = {start.x + lift_.x, start.y + lift_.y};
}

}  // namespace ochre::ifs
