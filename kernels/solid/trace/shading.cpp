#include "kernels/solid/trace/shading.hpp"

#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

/// From the eye to a pixel's hit: to the right, up and backwards. NaN if there is none.
Triple point_at(const Raster<float>& depth, const View& view, int row, int column) {
  const auto [columns, rows] = depth.size;
  if (row < 0 || row >= rows || column < 0 || column >= columns) return {NAN, NAN, NAN};
  const Triple spread = view.spread(row, column);
  const double ahead = depth(row, column) / std::sqrt(1 + dot(spread, spread));
  return {ahead * dot(spread, view.right), ahead * dot(spread, view.up), -ahead};
}

double brightness_from_depths(const Raster<float>& depth, const View& view, int row, int column) {
  const Triple centre = point_at(depth, view, row, column);
  // Of two neighbours, the one that goes on more smoothly is the likelier to be on the same face.
  const auto tangent = [&](int down, int across) {
    Triple best{1.0 * across, -1.0 * down, 0};
    double least_bend = HUGE_VAL;
    for (const int way : {-1, 1}) {
      const Triple next = point_at(depth, view, row + way * down, column + way * across);
      const Triple after = point_at(depth, view, row + 2 * way * down, column + 2 * way * across);
      const double bend = std::abs(std::isfinite(after[2]) ? centre[2] - 2 * next[2] + after[2]
                                                           : centre[2] - next[2]);
      if (!(bend < least_bend)) continue;
      least_bend = bend;
      const bool is_curve = bend < view.pitch * -centre[2];
      best = array_of<3>([&](int i) {
        const double curve =
            is_curve && std::isfinite(after[2]) ? centre[i] - 2 * next[i] + after[i] : 0;
        return way * (next[i] - centre[i] - curve / 2);
      });
    }
    return best;
  };
  const Triple a = tangent(1, 0);
  const Triple b = tangent(0, 1);
  const double lit =
      brightness(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
  return std::isnan(lit) ? brightness(0, 0, 1) : lit;
}

/// Adds how far each pixel of a row lies behind the mean of two on either side of it, which on a
/// plane is nothing. Something far in front is another object, and counts for less.
void add_hollowness(const Raster<float>& depth, int row, int down, int across, float pitch,
                    float* sums) {
  if (row < down || row + down >= depth.size.rows) return;
  const float span = pitch * std::sqrt(static_cast<float>(down * down + across * across));
  vectorized([=, first = std::abs(across), end = depth.size.columns - std::abs(across),
              above = &depth(row - down, 0), here = &depth(row, 0), below = &depth(row + down, 0)] {
    for (int column = first; column < end; ++column) {
      const float mean = (above[column - across] + below[column + across]) / 2;
      const float slope = (here[column] - mean) / (span * here[column]);
      const float share = slope / (1 + slope * slope / 4);
      sums[column] += share > 0 ? share : 0;
    }
  });
}

}  // namespace

void finish_image(Raster<float>& image, const Raster<float>& depth, const View& view) {
  constexpr std::array<std::array<int, 2>, 12> offsets{{{0, 2},
                                                        {2, 0},
                                                        {3, 3},
                                                        {3, -3},
                                                        {2, 6},
                                                        {6, -2},
                                                        {8, 4},
                                                        {4, -8},
                                                        {1, 12},
                                                        {12, -1},
                                                        {11, 11},
                                                        {11, -11}}};
  const auto [columns, rows] = depth.size;
  const double unit = std::max(columns, rows) / 400.0;
  in_parallel(rows, offsets.size() * columns, [&, columns = columns](int first, int end) {
    std::vector<float> hollowness;
    for (int row = first; row < end; ++row) {
      hollowness.assign(columns, 0);
      for (const auto& [down, across] : offsets) {
        add_hollowness(depth, row, static_cast<int>(std::lround(down * unit)),
                       static_cast<int>(std::lround(across * unit)), static_cast<float>(view.pitch),
                       hollowness.data());
      }
      for (int column = 0; column < columns; ++column) {
        float& lit = image(row, column);
        if (std::isnan(depth(row, column))) lit = NAN;
        if (!std::isfinite(depth(row, column))) continue;
        if (std::isnan(lit))
          lit = static_cast<float>(brightness_from_depths(depth, view, row, column));
        lit /= 1 + hollowness[column] / offsets.size();
      }
    }
  });
}

}  // namespace ochre::solid
