#include "analysis/statistics/line_fit.hpp"

#include <numeric>

#include "analysis/statistics/distributions.hpp"

namespace ochre::analysis {

Estimate fitted_slope(std::span<const double> xs, std::span<const double> ys) {
  if (xs.size() < 2) return {};
  const auto count = static_cast<double>(xs.size());
  const double x_mean = std::accumulate(xs.begin(), xs.end(), 0.0) / count;
  const double y_mean = std::accumulate(ys.begin(), ys.end(), 0.0) / count;
  double spread = 0;
  double joint = 0;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    spread += (xs[i] - x_mean) * (xs[i] - x_mean);
    joint += (xs[i] - x_mean) * (ys[i] - y_mean);
  }
  const double slope = joint / spread;
  if (xs.size() == 2) return {slope};
  double residuals = 0;
  for (std::size_t i = 0; i < xs.size(); ++i) {
    const double residual = ys[i] - y_mean - slope * (xs[i] - x_mean);
    residuals += residual * residual;
  }
  // As a float, t is the same on every CPU, whose logarithms differ in the last bit.
  const double t = static_cast<float>(students_t(xs.size() - 2, 0.95));
  const double margin = t * std::sqrt(residuals / (count - 2) / spread);
  return {slope, slope - margin, slope + margin};
}

}  // namespace ochre::analysis
