#include "analysis/line_drawing.hpp"

#include <cmath>
#include <optional>

#include "analysis/stretch.hpp"
#include "analysis/thumbnail.hpp"

namespace ochre::analysis {
namespace {

constexpr std::uint8_t paper = 240;
constexpr std::uint8_t palest_ink = 160;
// A rough path crosses much of the picture at every step, so drawing takes a bounded number.
constexpr std::size_t most_steps = 1 << 18;

/// Drawn large and then shrunk, which smooths the line.
class Canvas {
 public:
  explicit Canvas(Size size) : dots_({size.columns * fineness, size.rows * fineness}, paper) {}

  /// Goes on from the last point. Both coordinates run from 0 to 1, from the lower left.
  void line_to(Point point, std::uint8_t ink) {
    const double margin = 0.02 * dots_.size.columns;
    const Point to{std::lerp(margin, dots_.size.columns - margin - nib, point.x),
                   std::lerp(dots_.size.rows - margin - nib, margin, point.y)};
    const Point from = pen_.value_or(to);
    const int steps =
        1 + static_cast<int>(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)));
    for (int step = 1; step <= steps; ++step) {
      const double t = static_cast<double>(step) / steps;
      dab(static_cast<int>(from.y + t * (to.y - from.y)),
          static_cast<int>(from.x + t * (to.x - from.x)), ink);
    }
    pen_ = to;
  }

  Raster<std::uint8_t> picture() const {
    const int side = std::max(dots_.size.columns, dots_.size.rows) / fineness;
    return shrunk(dots_.values, dots_.size, side).as<std::uint8_t>();
  }

 private:
  static constexpr int fineness = 3;
  static constexpr int nib = 3;

  void dab(int top, int left, std::uint8_t ink) {
    for (int row = top; row < top + nib; ++row) std::fill_n(&dots_(row, left), nib, ink);
  }

  Raster<std::uint8_t> dots_;
  std::optional<Point> pen_;
};

double length(Stretch range) { return range.white - range.black; }

/// From 0 to 1 across a length `span` that is centred on the range.
double place(double value, Stretch range, double span) {
  if (span == 0 || !std::isfinite(span)) return 0.5;
  return (value - range.black + (span - length(range)) / 2) / span;
}

}  // namespace

Raster<std::uint8_t> profile_drawing(std::span<const double> heights, int side) {
  Canvas canvas({side, side / 2});
  const Stretch positions{0, static_cast<double>(heights.size()) - 1};
  const Stretch range = full_stretch(heights);
  // A run of points within one pixel looks the same as its two extremes.
  const std::size_t run = heights.size() / (4 * side) + 1;
  for (std::size_t first = 0; first < heights.size(); first += run) {
    const auto part = heights.subspan(first, std::min(run, heights.size() - first));
    if (std::ranges::none_of(part, [](double height) { return std::isfinite(height); })) continue;
    const Stretch extremes = full_stretch(part);
    for (const double height : {extremes.black, extremes.white}) {
      canvas.line_to({place(static_cast<double>(first), positions, length(positions)),
                      place(height, range, length(range))},
                     0);
    }
  }
  return canvas.picture();
}

Raster<std::uint8_t> track_drawing(std::span<const double> xs, std::span<const double> ys,
                                   int side) {
  Canvas canvas({side, side});
  const Stretch x_range = full_stretch(xs);
  const Stretch y_range = full_stretch(ys);
  const double span = std::max(length(x_range), length(y_range));
  for (std::size_t i = 0; i < xs.size(); i += (xs.size() - 1) / most_steps + 1) {
    if (!std::isfinite(xs[i]) || !std::isfinite(ys[i])) continue;
    canvas.line_to({place(xs[i], x_range, span), place(ys[i], y_range, span)},
                   static_cast<std::uint8_t>(palest_ink * (xs.size() - 1 - i) / xs.size()));
  }
  return canvas.picture();
}

}  // namespace ochre::analysis
