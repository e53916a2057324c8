// A system restated in coordinates where a pixel is one unit wide, with y still pointing up.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "kernels/grid.hpp"
#include "kernels/ifs/affine.hpp"

namespace ochre::ifs {

/// Finds the pixel of a point in these coordinates.
struct PixelFrame {
  Size size;
  /// Has whole numbers for edges. Where an axis of the world runs along a pixel edge it stays the
  /// axis here, so that points exactly on it (the fern's stem) do not waver between pixels.
  Window window;

  /// The raster column and row of a coordinate inside the window.
  int column(double x) const { return floor(x) - static_cast<int>(window.xmin); }
  int row(double y) const { return static_cast<int>(window.ymax) - 1 - floor(y); }

  std::optional<std::size_t> pixel(Point p) const {
    if (!window.contains(p)) return std::nullopt;
    return size.index(row(p.y), column(p.x));
  }

 private:
  // Without SSE4, std::floor is several times slower.
  static int floor(double value) {
    const int truncated = static_cast<int>(value);
    return truncated - static_cast<int>(value < truncated);
  }
};

struct PixelSystem : PixelFrame {
  /// Throws std::invalid_argument if doubles cannot resolve pixels of this window.
  PixelSystem(std::span<const Affine> world_maps, const Grid& grid);

  double aspect;  ///< A pixel's height over its width, in the world.
  std::vector<Affine> maps;
  /// Where replays begin: inside the attractor's convex hull, when that is bounded.
  Point start{0, 0};

  Point from_world(Point p) const {
    return {(p.x - origin_.x) / world_.width() * size.columns,
            (p.y - origin_.y) / world_.height() * size.rows};
  }
  Window from_world(const Window& box) const {
    const Point low = from_world(Point{box.xmin, box.ymin});
    const Point high = from_world(Point{box.xmax, box.ymax});
    return {low.x, high.x, low.y, high.y};
  }

 private:
  Window world_;
  Point origin_{0, 0};
};

}  // namespace ochre::ifs
