#include "kernels/ifs/default_window.hpp"

#include <algorithm>
#include <utility>

#include "kernels/ifs/bounds.hpp"
#include "kernels/ifs/pixel_system.hpp"
#include "kernels/ifs/round_down.hpp"
#include "kernels/ifs/spatial_bounds.hpp"

namespace ochre::ifs {
namespace {

/// Undoes round-off in a bound that should be a short binary fraction, such as 1.
double snapped(double value, double extent) {
  const int shift = 16 - std::ilogb(extent);
  const double nearest = std::ldexp(std::round(std::ldexp(value, shift)), -shift);
  return std::abs(nearest - value) < 1e-14 * extent ? nearest : value;
}

/// `pixels` pixels around [low, high], centred as nearly as whole pixels allow.
std::pair<double, double> around(double low, double high, double pixel, int pixels) {
  const double spare = pixels - (high - low) / pixel;
  if (spare < 1e-9) return {low, high};
  const bool is_flat = spare > pixels - 0.5;  // Then it belongs mid-pixel, well clear of an edge.
  const double before = is_flat ? std::floor((pixels - 1) / 2.0) + 0.5 : std::floor(spare / 2);
  return {low - before * pixel, low + (pixels - before) * pixel};
}

Window fitted(const Window& box, Size size, double pixel) {
  const auto [xmin, xmax] = around(box.xmin, box.xmax, pixel, size.columns);
  const auto [ymin, ymax] = around(box.ymin, box.ymax, pixel, size.rows);
  return {xmin, xmax, ymin, ymax};
}

/// Whether the kernel's own arithmetic keeps an orbit in the window.
bool confines(const Dynamics& dynamics, const Window& box, const Grid& grid) {
  const PixelSystem system(dynamics, grid);
  const Window near = grown(system.from_world(box), 1e-6);
  const Window& all = system.window;
  // Low edges are taken as open too, or a reflection would send them onto the excluded high edges.
  const Window region{
      std::max(near.xmin, all.xmin + 1e-290), std::min(near.xmax, std::nextafter(all.xmax, 0.0)),
      std::max(near.ymin, all.ymin + 1e-290), std::min(near.ymax, std::nextafter(all.ymax, 0.0))};
  bool confined = true;
  with_rounding_down([&] {
    for (const Affine& map : system.maps) {
      const Window moved = image(map, region);
      confined = confined && moved.xmin >= std::max(near.xmin, all.xmin) &&
                 moved.ymin >= std::max(near.ymin, all.ymin) && moved.xmax <= region.xmax &&
                 moved.ymax <= region.ymax;
    }
  });
  return confined;
}

std::optional<Window> bounding_box(const Dynamics& dynamics, double accuracy) {
  if (!dynamics.is_plain()) {
    const std::optional<Cuboid> box = spatial_bounds(dynamics);
    return box ? std::optional(box->shadow()) : std::nullopt;
  }
  const std::optional<Contraction> contraction = prove_contraction(dynamics.maps());
  return contraction ? std::optional(outline(dynamics.maps(), *contraction, accuracy).box)
                     : std::nullopt;
}

}  // namespace

std::optional<Window> default_window(const Dynamics& dynamics, Size size) {
  const std::optional<Window> bound =
      bounding_box(dynamics, 0.1 / std::max(size.columns, size.rows));
  if (!bound) return std::nullopt;
  const Window& box = *bound;
  const double extent = std::max(box.width(), box.height());
  const double distance = std::max(std::abs(box.xmin), std::abs(box.ymin));
  if (extent <= 1e-12 * distance ||
      extent < 1e-100) {  // A single point, which has no scale of its own.
    return fitted(box, size, std::max(1.0, distance) / std::min(size.columns, size.rows));
  }
  const Window exact{snapped(box.xmin, extent), snapped(box.xmax, extent),
                     snapped(box.ymin, extent), snapped(box.ymax, extent)};
  const Window tight =
      fitted(exact, size, std::max(exact.width() / size.columns, exact.height() / size.rows));
  if (dynamics.is_plain() && confines(dynamics, exact, {size, tight})) return tight;
  const double pixel = std::max(box.width() / std::max(size.columns - 1.0, 0.5),
                                box.height() / std::max(size.rows - 1.0, 0.5));
  return fitted(grown(box, pixel / 2), size, pixel);
}

Window with_square_pixels(const Window& window, Size size) {
  const double pixel = std::max(window.width() / size.columns, window.height() / size.rows);
  const double across = (pixel * size.columns - window.width()) / 2;
  const double up = (pixel * size.rows - window.height()) / 2;
  return {window.xmin - across, window.xmax + across, window.ymin - up, window.ymax + up};
}

}  // namespace ochre::ifs
