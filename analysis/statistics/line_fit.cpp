#include "analysis/statistics/line_fit.hpp"

#include <numeric>

#include "analysis/statistics/distributions.hpp"

namespace ochre::analysis {

namespace {

struct Moments {
  Moments(std::span<const double> xs, std::span<const double> ys)
      : x_mean(std::accumulate(xs.begin(), xs.end(), 0.0) / static_cast<double>(xs.size())),
        y_mean(std::accumulate(ys.begin(), ys.end(), 0.0) / static_cast<double>(xs.size())) {
    for (std::size_t i = 0; i < xs.size(); ++i) {
      spread += (xs[i] - x_mean) * (xs[i] - x_mean);
      joint += (xs[i] - x_mean) * (ys[i] - y_mean);
    }
  }

  double slope() const { return joint / spread; }

  double x_mean;
  double y_mean;
  double spread = 0;
  double joint = 0;
};

}  // namespace

double slope(std::span<const double> xs, std::span<const double> ys) {
  return Moments(xs, ys).slope();
}

Estimate fitted_slope(std::span<const double> xs, std::span<const double> ys) {
  if (xs.size() < 2) return {};
  const Moments line(xs, ys);
  if (xs.size() == 2) return {line.slope()};
  double residuals = 0;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const double residual = ys[i] - line.y_mean - line.slope() * (xs[i] - line.x_mean);
    residuals += residual * residual;
  }
  // As a float, t is the same on every CPU, whose logarithms differ in the last bit.
  const double t = static_cast<float>(students_t(xs.size() - 2, 0.95));
  const double margin = t * std::sqrt(residuals / static_cast<double>(xs.size() - 2) / line.spread);
  return {line.slope(), line.slope() - margin, line.slope() + margin};
}

}  // namespace ochre::analysis
