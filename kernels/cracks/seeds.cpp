#include "kernels/cracks/seeds.hpp"

#include <stdexcept>

#include "kernels/portable_math.hpp"

namespace ochre::cracks {
namespace {

int rounded_count(double count) { return std::max(static_cast<int>(std::lround(count)), 1); }

/// As shares of the sides. Those outside [0, 1) are to be drawn again.
Point drawn_place(Distribution distribution, double first, double second) {
  if (distribution == Distribution::uniform) return {first, second};
  // The linear part keeps the innermost seeds from all falling in one pixel.
  const double radius = std::sqrt(0.5) * first * (0.2 + 0.8 * first);
  const auto [cos, sin] = portable::rotation(360 * second);
  return {0.5 + radius * cos, 0.5 + radius * sin};
}

std::vector<Point> random_points(const Scatter& scatter) {
  const auto [size, spacing, distribution, jitter, stream] = scatter;
  const int count = rounded_count(static_cast<double>(size.pixels()) / (spacing * spacing));
  std::vector<Point> points;
  std::vector<bool> taken(size.pixels());
  for (std::uint64_t draw = 0; std::ssize(points) < count; draw += 2) {
    const Point share = drawn_place(distribution, stream.uniform(draw), stream.uniform(draw + 1));
    if (!Window{0, 1, 0, 1}.contains(share)) continue;
    const auto column = static_cast<int>(share.x * size.columns);
    const auto row = static_cast<int>(share.y * size.rows);
    if (taken[size.index(row, column)]) continue;
    taken[size.index(row, column)] = true;
    points.push_back({column + 0.5, row + 0.5});
  }
  return points;
}

std::vector<Point> lattice_points(const Scatter& scatter) {
  const Size size = scatter.size;
  const int columns = rounded_count(size.columns / scatter.spacing);
  const int rows = 2 * rounded_count(size.rows / scatter.spacing / 2);
  const auto coordinate = [&](double step, int steps, int period, std::uint64_t draw) {
    const double pitch = static_cast<double>(period) / steps;
    // Seeds that are over a pixel's diagonal apart each keep their own pixel.
    const double room = scatter.jitter * std::max(pitch - 1.5, 0.0);
    const double place = step * pitch + room * (scatter.stream.uniform(draw) - 0.5);
    return std::fmod(std::round(256 * place) / 256 + period, period);
  };
  std::vector<Point> points;
  for (int row = 0; row < rows; ++row) {
    const std::uint64_t first = points.size();
    for (int column = 0; column < columns; ++column) {
      const std::uint64_t own = points.size();
      const std::uint64_t leader = scatter.distribution == Distribution::rectangular ? first : own;
      points.push_back({coordinate(column + 0.25 + 0.5 * (row % 2), columns, size.columns, 2 * own),
                        coordinate(row + 0.5, rows, size.rows, 2 * leader + 1)});
    }
  }
  return points;
}

}  // namespace

Seeds scattered(const Scatter& scatter) {
  if (!(scatter.spacing >= least_spacing))
    throw std::invalid_argument("cells must be at least 2 pixels across");
  return {scatter.size, scatter.spacing,
          scatter.distribution >= Distribution::regular ? lattice_points(scatter)
                                                        : random_points(scatter)};
}

Seeds rows_of(const Seeds& lattice) {
  Seeds rows{.size = lattice.size, .spacing = lattice.spacing, .are_rows = true};
  for (const Point point : lattice.points) {
    if (rows.points.empty() || rows.points.back().y != point.y)
      rows.points.push_back({0.5, point.y});
  }
  return rows;
}

}  // namespace ochre::cracks
