#include "analysis/cracks/arcs.hpp"

#include <bit>
#include <cmath>
#include <numbers>
#include <span>

namespace ochre::analysis {
namespace {

using cracks::wrapped;

/// A staircase strays half a pixel from its line, and a junction up to one more.
constexpr double straightness = 1.5;

/// Up, right, down and left.
constexpr std::array<int, 4> step_x{0, 1, 0, -1};
constexpr std::array<int, 4> step_y{-1, 0, 1, 0};

double distance(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

double distance_to_segment(Point point, Point from, Point to) {
  const Point along{to.x - from.x, to.y - from.y};
  const double share = ((point.x - from.x) * along.x + (point.y - from.y) * along.y) /
                       std::max(along.x * along.x + along.y * along.y, 1e-9);
  const double within = std::clamp(share, 0.0, 1.0);
  return distance(point, {from.x + within * along.x, from.y + within * along.y});
}

double straightened_length(std::span<const Point> whole) {
  double length = 0;
  for (std::vector parts{whole}; !parts.empty();) {
    const std::span<const Point> part = parts.back();
    parts.pop_back();
    std::size_t farthest = 0;
    double greatest = straightness;
    for (std::size_t i = 1; i + 1 < part.size(); ++i) {
      const double stray = distance_to_segment(part[i], part.front(), part.back());
      if (stray <= greatest) continue;
      greatest = stray;
      farthest = i;
    }
    if (farthest == 0)
      length += distance(part.front(), part.back());
    else
      parts.insert(parts.end(), {part.first(farthest + 1), part.subspan(farthest)});
  }
  return length;
}

/// Of the principal axis of the points, and away from `origin`.
double direction_of(std::span<const Point> points, Point origin) {
  if (std::ssize(points) < shortest_arm) return NAN;
  Point sum{0, 0};
  double spread = 0;
  double skew = 0;
  for (const Point point : points) {
    const double x = point.x - origin.x;
    const double y = point.y - origin.y;
    sum = {sum.x + x, sum.y + y};
    spread += x * x - y * y;
    skew += 2 * x * y;
  }
  const auto count = static_cast<double>(points.size());
  const double axis = std::atan2(skew - 2 * sum.x * sum.y / count,
                                 spread - (sum.x * sum.x - sum.y * sum.y) / count) /
                      2;
  const bool is_outward = sum.x * std::cos(axis) + sum.y * std::sin(axis) >= 0;
  return axis * 180 / std::numbers::pi + (is_outward ? 0 : 180);
}

/// Corner (row, column) is at the upper left of that pixel.
class Tracer {
 public:
  Tracer(const cracks::Labels& labels, int arm_length)
      : labels_(labels), size_(labels.size), arm_length_(arm_length), ways_(size_) {}

  CrackGraph trace() && {
    for (int row = 0; row < size_.rows; ++row) find_ways(row);
    for (const std::size_t corner : junction_corners_) follow_all(corner);
    for (std::size_t corner = 0; corner < ways_.values.size(); ++corner) {
      if ((ways_.values[corner] & all_ways) != 0) follow_all(corner);
    }
    return std::move(graph_);
  }

 private:
  // A corner has a bit for each way that is yet to be followed.
  static constexpr unsigned all_ways = 15;
  static constexpr unsigned is_junction = 16;

  /// Way k runs between cells k and k + 1.
  std::array<std::uint32_t, 4> cells_at(int row, int column) const {
    const int above = wrapped(row - 1, size_.rows);
    const int left = wrapped(column - 1, size_.columns);
    return {labels_(above, left), labels_(above, column), labels_(row, column), labels_(row, left)};
  }

  void find_ways(int row) {
    const std::uint32_t* const upper = &labels_(wrapped(row - 1, size_.rows), 0);
    const std::uint32_t* const lower = &labels_(row, 0);
    std::uint8_t* const ways = &ways_(row, 0);
    const auto ways_between = [=](int left, int right) -> std::uint8_t {
      return (upper[left] != upper[right]) | (upper[right] != lower[right]) << 1 |
             (lower[right] != lower[left]) << 2 | (lower[left] != upper[left]) << 3;
    };
    const int columns = size_.columns;
    ways[0] = ways_between(columns - 1, 0);
    for (int column = 1; column < columns; ++column)
      ways[column] = ways_between(column - 1, column);
    for (int column = 0; column < columns; ++column) {
      if (ways[column] == 0 || std::popcount(ways[column]) < 3) continue;
      ways[column] |= is_junction;
      junction_corners_.push_back(size_.index(row, column));
      graph_.junctions.push_back({{1.0 * column, 1.0 * row}, cells_at(row, column)});
    }
  }

  void add_arm(std::size_t corner, std::span<const Point> points, Point origin) {
    const auto place = std::ranges::lower_bound(junction_corners_, corner);
    graph_.junctions[place - junction_corners_.begin()].arms.push_back(
        direction_of(points, origin));
  }

  void follow_all(std::size_t corner) {
    while ((ways_.values[corner] & all_ways) != 0) follow(corner);
  }

  void follow(const std::size_t start) {
    auto row = static_cast<int>(start / size_.columns);
    auto column = static_cast<int>(start % size_.columns);
    int way = std::countr_zero(ways_.values[start]);
    const std::array<std::uint32_t, 4> cells = cells_at(row, column);
    Arc arc{{cells[way], cells[(way + 1) % 4]}, {1.0 * column, 1.0 * row}, 0, NAN};

    Point end = arc.start;  // It does not wrap round.
    points_.assign(1, end);
    while (way < 4) {
      ways_(row, column) &= ~(1U << way);
      points_.push_back({end.x + step_x[way] / 2.0, end.y + step_y[way] / 2.0});
      end = {end.x + step_x[way], end.y + step_y[way]};
      row = wrapped(row + step_y[way], size_.rows);
      column = wrapped(column + step_x[way], size_.columns);
      const unsigned onward = ways_(row, column) &= ~(1U << (way ^ 2));
      way = (onward & is_junction) != 0 ? 4 : std::countr_zero(onward);
    }
    points_.push_back(end);

    arc.length = straightened_length(points_);
    if ((ways_.values[start] & is_junction) != 0) {
      arc.chord = distance(arc.start, end);
      const auto middles = std::span(points_).subspan(1, points_.size() - 2);
      const std::size_t arm = std::min<std::size_t>(arm_length_, middles.size());
      add_arm(start, middles.first(arm), arc.start);
      add_arm(size_.index(row, column), middles.last(arm), end);
    }
    graph_.arcs.push_back(arc);
  }

  const cracks::Labels& labels_;
  Size size_;
  int arm_length_;
  Raster<std::uint8_t> ways_;
  std::vector<std::size_t> junction_corners_;
  std::vector<Point> points_;
  CrackGraph graph_;
};

}  // namespace

CrackGraph trace_cracks(const cracks::Labels& labels, int arm_length) {
  return Tracer(labels, arm_length).trace();
}

}  // namespace ochre::analysis
