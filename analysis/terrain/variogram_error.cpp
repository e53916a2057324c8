#include "analysis/terrain/variogram_error.hpp"

#include <cmath>

namespace ochre::analysis {
namespace {

double mean_log_ratio(std::span<const double> variogram, std::span<const double> law, int power) {
  double sum = 0;
  for (std::size_t i = 0; i < variogram.size(); ++i)
    sum += std::pow(std::log(variogram[i] / law[i]), power);
  return std::isfinite(sum) ? sum / static_cast<double>(variogram.size()) : NAN;
}

}  // namespace

double variogram_error(std::span<const double> variogram, std::span<const double> law) {
  return std::sqrt(mean_log_ratio(variogram, law, 2));
}

double variogram_factor(std::span<const double> variogram, std::span<const double> law) {
  return std::exp(mean_log_ratio(variogram, law, 1));
}

}  // namespace ochre::analysis
