#include "kernels/terrain/steps.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

#include "kernels/lane_math.hpp"
#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::terrain {
namespace {

using Line = StepSum::Line;

/// Rows that share one list of the lines that cross them.
constexpr int band_rows = 32;

/// The lines of one sign that cross a band of rows.
class Crossings {
 public:
  explicit Crossings(std::size_t most) : starts_(most), slopes_(most), places_(most) {}

  /// Returns how many of the other lines have the whole band on their raised side.
  int select(std::span<const Line> lines, int top, int bottom, int columns) {
    count_ = 0;
    int passed = 0;
    for (const Line& line : lines) {
      const double at_top = line.start + line.slope * top;
      const double at_bottom = line.start + line.slope * bottom;
      const bool is_left = std::max(at_top, at_bottom) <= 0;
      const bool is_right = std::min(at_top, at_bottom) >= columns;
      starts_[count_] = line.start;
      slopes_[count_] = line.slope;
      count_ += 1 - is_left - is_right;
      passed += is_left;
    }
    return passed;
  }

  /// Adds `jump` at the first column on each line's raised side, or at `columns` if there is none.
  void mark(int row, int columns, int jump, int* jumps) {
    vectorized([=, starts = starts_.data(), slopes = slopes_.data(), places = places_.data(),
                count = count_, width = static_cast<double>(columns)] {
      for (int i = 0; i < count; ++i) {
        // Counted from the right, truncation rounds the column up.
        const double from_right = width - (starts[i] + slopes[i] * row);
        places[i] = columns - static_cast<int>(std::min(std::max(from_right, 0.0), width));
      }
#pragma GCC unroll 8
      for (int i = 0; i < count; ++i) jumps[places[i]] += jump;
    });
  }

 private:
  Buffer<double> starts_;
  Buffer<double> slopes_;
  Buffer<int> places_;
  int count_ = 0;
};

/// The length of a line inside the grid.
double chord(const Line& line, Size size) {
  const double at_left = -line.start / line.slope;
  const double at_right = (size.columns - 1 - line.start) / line.slope;
  const auto row = [&](double y) { return std::clamp(y, 0.0, size.rows - 1.0); };
  return std::abs(row(at_right) - row(at_left)) * std::sqrt(1 + line.slope * line.slope);
}

double circumradius(Size size) { return std::hypot(size.columns - 1, size.rows - 1) / 2; }

int random_sign(Stream stream, std::uint64_t position) {
  return stream.uniform(position) < 0.5 ? 1 : -1;
}

}  // namespace

double StepSum::memory(Size size, int steps, int threads) {
  if (size.rows == 1) return 8.0 * size.columns;
  const double bands_at_once = std::min(threads, size.rows / band_rows + 1);
  return 4 * static_cast<double>(size.pixels()) + sizeof(Line) * static_cast<double>(steps) +
         bands_at_once * (20.0 * steps + 4.0 * size.columns);
}

std::vector<Line> StepSum::lines(Stream stream) const {
  const Point extent{size_.columns - 1.0, size_.rows - 1.0};
  const double radius = circumradius(size_);
  std::vector<Line> drawn(steps_);
  std::uint64_t position = 0;
  const auto uniform = [&] { return stream.uniform(position++); };
  const auto any_point = [&] { return Point{extent.x * uniform(), extent.y * uniform()}; };
  for (Line& line : drawn) {
    const double angle = uniform() - 0.5;
    Point along{lane::sin_pi(angle), lane::cos_pi(angle)};
    Point through = any_point();
    if (rule_ == LineRule::invariant) {
      const double offset = radius * (2 * uniform() - 1);
      through = {extent.x / 2 + offset * along.y, extent.y / 2 - offset * along.x};
    } else if (rule_ == LineRule::two_points) {
      const Point other = any_point();
      along = {other.x - through.x, other.y - through.y};
    }
    const double slope = along.x / (along.y == 0 ? 1e-9 : along.y);
    line = {through.x - slope * through.y, slope, random_sign(stream, position++)};
  }
  return drawn;
}

double StepSum::step_height(std::span<const Line> lines) const {
  // A unit segment meets 2 / pi of the length of line in a unit of area.
  double density = steps_ / (2 * circumradius(size_));
  if (rule_ != LineRule::invariant) {
    density = 0;
    for (const Line& line : lines) density += chord(line, size_);
    density /= (size_.columns - 1.0) * (size_.rows - 1.0);
  }
  return std::sqrt(std::numbers::pi / (8 * density));
}

Profiles StepSum::profile(Stream stream) const {
  const int gaps = size_.columns - 1;
  const double jump = std::sqrt(static_cast<double>(gaps) / steps_);
  Profiles heights(size_);
  for (std::uint64_t step = 0; step < static_cast<std::uint64_t>(steps_); ++step) {
    heights(0, 1 + static_cast<int>(gaps * stream.uniform(2 * step))) +=
        random_sign(stream, 2 * step + 1);
  }
  double level = 0;
  for (double& height : heights.values) height = jump * (level += height);
  return heights;
}

Heights StepSum::sample(Stream stream) const {
  if (size_.rows == 1) return profile(stream);
  std::vector<Line> all = lines(stream);
  const auto height = static_cast<float>(step_height(all));
  const auto split =
      std::partition(all.begin(), all.end(), [](const Line& line) { return line.sign > 0; });
  const std::span<const Line> rising(all.begin(), split);
  const std::span<const Line> falling(split, all.end());

  const int columns = size_.columns;
  Surface surface = Surface::unset(size_);
  const int bands = (size_.rows + band_rows - 1) / band_rows;
  in_parallel(bands, band_rows * (all.size() + columns), [&](int first, int end) {
    Crossings ups(rising.size());
    Crossings downs(falling.size());
    auto jumps = scratch<int>(columns + 1);
    for (int top = first * band_rows; top < end * band_rows; top += band_rows) {
      const int bottom = std::min(top + band_rows, size_.rows) - 1;
      const auto at_left = static_cast<int>(2 * (ups.select(rising, top, bottom, columns) -
                                                 downs.select(falling, top, bottom, columns)) -
                                            (std::ssize(rising) - std::ssize(falling)));
      for (int row = top; row <= bottom; ++row) {
        std::ranges::fill(jumps, 0);
        ups.mark(row, columns, 2, jumps.data());
        downs.mark(row, columns, -2, jumps.data());
        float* heights = &surface(row, 0);
        for (int x = 0, level = at_left; x < columns; ++x)
          heights[x] = height * static_cast<float>(level += jumps[x]);
      }
    }
  });
  return surface;
}

}  // namespace ochre::terrain
