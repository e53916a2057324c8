#include "kernels/ifs/pixel_system.hpp"

#include <algorithm>
#include <stdexcept>

namespace ochre::ifs {
namespace {

// At this many pixels from the origin, a double's last place is 1/4096 of a pixel.
constexpr double max_coordinate = 0x1p40;

/// The number of the pixel edge that lies at zero, or 0 if there is none inside the window.
double edge_at_zero(double low, double high, int pixels) {
  const double position = -low / (high - low) * pixels;
  const double edge = std::round(position);
  return edge > 0 && edge <= pixels && std::abs(position - edge) < 1e-9 ? edge : 0;
}

}  // namespace

PixelSystem::PixelSystem(std::span<const Affine> world_maps, const Grid& grid)
    : PixelFrame{grid.size, {}},
      aspect((grid.window.height() / size.rows) / (grid.window.width() / size.columns)),
      world_(grid.window) {
  const double left = edge_at_zero(world_.xmin, world_.xmax, size.columns);
  const double below = edge_at_zero(world_.ymin, world_.ymax, size.rows);
  origin_ = {left > 0 ? 0 : world_.xmin, below > 0 ? 0 : world_.ymin};
  window = {-left, size.columns - left, -below, size.rows - below};

  const auto resolved = [](Point p) {
    return std::abs(p.x) < max_coordinate && std::abs(p.y) < max_coordinate;
  };
  bool all_resolved = resolved(from_world(Point{0, 0})) && aspect > 1e-12 && aspect < 1e12;
  double contracting = 0;
  for (const Affine& map : world_maps) {
    const Point shift = from_world(map(origin_));
    all_resolved = all_resolved && resolved(shift);
    maps.push_back({map.a, map.b * aspect, map.c / aspect, map.d, shift.x, shift.y});
    if (norm(map) < 1) {
      const Point fixed = fixed_point(maps.back());
      ++contracting;
      start = {start.x + (fixed.x - start.x) / contracting,
               start.y + (fixed.y - start.y) / contracting};
    }
  }
  if (!all_resolved) {
    throw std::invalid_argument(
        "the pixels are too small for double precision: the window or the attractor is more than "
        "10^12 pixels from the origin");
  }
}

}  // namespace ochre::ifs
