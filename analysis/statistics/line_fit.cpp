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

  double residual_variance(std::span<const double> xs, std::span<const double> ys) const {
    double squares = 0;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      const double residual = ys[i] - y_mean - slope() * (xs[i] - x_mean);
      squares += residual * residual;
    }
    return squares / static_cast<double>(xs.size() - 2);
  }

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
  const double margin =
      portable_t95(xs.size() - 2) * std::sqrt(line.residual_variance(xs, ys) / line.spread);
  return {line.slope(), line.slope() - margin, line.slope() + margin};
}

Estimate fitted_root(std::span<const double> xs, std::span<const double> ys) {
  const Estimate rise = fitted_slope(xs, ys);
  if (!rise.has_interval() || !rise.excludes(0)) return {};
  const Moments line(xs, ys);
  // Fieller's interval: the x at which the line's own interval holds zero.
  const double shift = -line.y_mean / rise.value;
  const double doubt = rise.margin() * rise.margin() / (rise.value * rise.value);
  const double margin = std::sqrt(
      doubt * (shift * shift + (1 - doubt) * line.spread / static_cast<double>(xs.size())));
  return {line.x_mean + shift, line.x_mean + (shift - margin) / (1 - doubt),
          line.x_mean + (shift + margin) / (1 - doubt)};
}

}  // namespace ochre::analysis
