#include "kernels/ifs/probabilities.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include <fmt/core.h>

#include "kernels/portable_math.hpp"

namespace ochre::ifs {
namespace {

struct SingularValues {
  double major;
  double minor;

  explicit SingularValues(const Affine& map)
      : major(norm(map)), minor(major > 0 ? std::abs(determinant(map)) / major : 0) {}

  /// Its area then understates how much of the picture its image takes.
  bool is_thin() const { return minor <= major / 10; }

  double falconer(double s) const {
    if (s <= 1) return portable::pow(major, s);
    if (s <= 2) return major * portable::pow(minor, s - 1);
    return portable::pow(major * minor, s / 2);
  }
};

double sum(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

std::vector<double> with_floor(std::span<const Affine> maps, std::vector<double> weights,
                               double floor) {
  const double total = sum(weights);
  if (total == 0) return uniform_probabilities(maps);
  const auto thin = std::count_if(maps.begin(), maps.end(),
                                  [](const Affine& map) { return SingularValues(map).is_thin(); });
  floor = std::min(floor, 0.5 / static_cast<double>(std::max<std::ptrdiff_t>(thin, 1)));

  std::vector<std::size_t> raised;
  for (std::size_t i = 0; i < maps.size(); ++i) {
    if (weights[i] < floor * total && SingularValues(maps[i]).is_thin()) {
      raised.push_back(i);
      weights[i] = 0;
    }
  }
  const double scale = (1 - floor * static_cast<double>(raised.size())) / sum(weights);
  for (double& weight : weights) weight *= scale;
  for (const std::size_t i : raised) weights[i] = floor;
  return weights;
}

}  // namespace

std::vector<double> normalized(std::span<const double> weights) {
  double largest = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (!std::isfinite(weights[i]) || weights[i] < 0) {
      throw std::invalid_argument(
          fmt::format("map {} has the weight {}, but a weight must be finite and not negative",
                      i + 1, weights[i]));
    }
    largest = std::max(largest, weights[i]);
  }
  if (largest == 0) throw std::invalid_argument("every map has the weight zero");

  // An exact scaling first, so that the sum cannot overflow.
  std::vector<double> probabilities(weights.begin(), weights.end());
  for (double& probability : probabilities) {
    probability = std::ldexp(probability, -std::ilogb(largest));
  }
  const double total = sum(probabilities);
  for (double& probability : probabilities) probability /= total;
  return probabilities;
}

std::vector<double> uniform_probabilities(std::span<const Affine> maps) {
  return normalized(std::vector<double>(maps.size(), 1));
}

std::vector<double> determinant_probabilities(std::span<const Affine> maps, double floor) {
  std::vector<double> areas;
  for (const Affine& map : maps) areas.push_back(std::abs(determinant(map)));
  return with_floor(maps, std::move(areas), floor);
}

std::vector<double> natural_probabilities(std::span<const Affine> maps, double floor) {
  const std::vector<SingularValues> shapes(maps.begin(), maps.end());
  std::vector<double> weights(maps.size());
  const auto total_at = [&](double s) {
    std::transform(shapes.begin(), shapes.end(), weights.begin(),
                   [s](const SingularValues& shape) { return shape.falconer(s); });
    return sum(weights);
  };

  double low = 0;
  double high = 1;
  while (total_at(high) > 1) {
    low = high;
    high *= 2;
    if (high > 1e9) {
      const auto map = std::max_element(weights.begin(), weights.end()) - weights.begin();
      throw std::invalid_argument(
          fmt::format("the natural rule does not apply: map {} does not shrink areas", map + 1));
    }
  }
  for (int halving = 0; halving < 53; ++halving) {
    const double middle = (low + high) / 2;
    (total_at(middle) > 1 ? low : high) = middle;
  }
  total_at(low);  // Not `high`: a singular map's weight drops to zero just past s = 1.
  return with_floor(maps, std::move(weights), floor);
}

}  // namespace ochre::ifs
