#include "analysis/terrain/dfa.hpp"

#include "analysis/statistics/line_fit.hpp"
#include "kernels/lane_math.hpp"
#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

constexpr int smallest = 8;
constexpr int largest = 256;

/// The least-squares line of a window, and the sum of squares that it leaves.
struct Trend {
  double mean;
  double slope;
  double residue;
};

/// The sum of squared distances from the middle of a window.
constexpr double spread(double length) { return length * (length * length - 1) / 12; }

/// The trend of two neighbouring windows of `length` samples each. Nothing large cancels.
Trend joined(const Trend& left, const Trend& right, double length) {
  const double rise = right.mean - left.mean;
  const double own = spread(length);
  const double slope =
      (own * (left.slope + right.slope) + length * length * rise / 2) / spread(2 * length);
  const auto squared = [](double x) { return x * x; };
  return {(left.mean + right.mean) / 2, slope,
          left.residue + right.residue + length / 2 * squared(rise - slope * length) +
              own * (squared(left.slope - slope) + squared(right.slope - slope))};
}

/// Half the slope that the exact mean squares of fractional Brownian motion have over these
/// windows. It exceeds H, since a short window holds too few samples to be as rough as the law.
double expected_slope(std::span<const int> windows, double hurst) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const double window : windows) {
    // The residue is the variogram, weighted by the line's projection at each lag.
    const double residue = vectorized([=] {
      return lane_sum(static_cast<int>(window) - 1, [=](std::ptrdiff_t i) {
        const double lag = static_cast<int>(i) + 1;
        const double pairs = window - lag;
        const double weight =
            pairs / window + (spread(pairs) - pairs * lag * lag / 4) / spread(window);
        return weight * lane::pow(lag, 2 * hurst);
      });
    });
    xs.push_back(std::log(window));
    ys.push_back(std::log(residue / window));
  }
  return slope(xs, ys) / 2;
}

/// The H that would give this half slope. Outside (0, 1), the correction is that at the nearer end.
double unbiased(std::span<const int> windows, double half_slope) {
  double hurst = half_slope;
  for (double last = HUGE_VAL; std::abs(hurst - last) > 1e-5;) {
    last = hurst;
    const double inside = std::clamp(hurst, 0.001, 0.999);
    hurst = half_slope - (expected_slope(windows, inside) - inside);
  }
  return hurst;
}

}  // namespace

Fluctuations detrended_fluctuations(const terrain::Profiles& profiles) {
  const int length = profiles.size.columns;
  std::vector<int> windows;
  for (int window = smallest; window <= std::min(largest, length / block_count); window *= 2)
    windows.push_back(window);
  if (windows.empty()) return {};

  // Each of the largest windows is built up from single samples, and gives all the smaller ones.
  const int stretch = windows.back();
  const std::int64_t stretches = length / stretch;
  std::vector<BlockMean> variances(windows.size());
  const auto add_stretch = [&](const double* heights, int block) {
    std::array<Trend, largest> trends;
    for (int i = 0; i < stretch; ++i) trends[i] = {heights[i], 0, 0};
    for (int window = 2, level = 0; window <= stretch; window *= 2) {
      double residue = 0;
      for (int i = 0; i < stretch / window; ++i) {
        trends[i] = joined(trends[2 * i], trends[2 * i + 1], window / 2.0);
        residue += trends[i].residue;
      }
      if (window < smallest) continue;
      variances[level].sums[block] += residue;
      variances[level++].counts[block] += stretch;
    }
  };
  in_parallel(block_count, profiles.size.pixels() / 4, [&](int first, int end) {
    for (int block = first; block < end; ++block) {
      for (auto i = stretches * block / block_count; i < stretches * (block + 1) / block_count;
           ++i) {
        for (int row = 0; row < profiles.size.rows; ++row)
          add_stretch(&profiles(row, static_cast<int>(i) * stretch), block);
      }
    }
  });

  const auto variance_at = [&](std::size_t i, int left_out) {
    return variances[i].without(left_out);
  };
  Fluctuations found{{windows.begin(), windows.end()},
                     {},
                     fit_scaling(windows, variance_at, {profiles.size, 1, 2})};
  for (double* value : {&found.fit.hurst.value, &found.fit.hurst.low, &found.fit.hurst.high})
    *value = unbiased(windows, *value);
  for (const BlockMean& variance : variances) found.sizes.push_back(std::sqrt(variance.value()));
  return found;
}

}  // namespace ochre::analysis
