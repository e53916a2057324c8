#include "analysis/statistics/trimmed_mean.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/statistics/distributions.hpp"

namespace ochre::analysis {

Estimate Location::estimate(double confidence) const {
  if (!(freedom >= 1)) return {value};
  const double margin =
      students_t(static_cast<std::size_t>(freedom), confidence) * std::sqrt(squared_error);
  return {value, value - margin, value + margin};
}

Location trimmed_mean(std::vector<double> values) {
  const std::ptrdiff_t cut = values.size() < 8 ? 0 : std::ssize(values) / 5;
  std::ranges::sort(values);
  const auto kept = static_cast<double>(std::ssize(values) - 2 * cut);
  const double mean = std::accumulate(values.begin() + cut, values.end() - cut, 0.0) / kept;

  std::fill_n(values.begin(), cut, values[cut]);
  std::fill_n(values.rbegin(), cut, values.rbegin()[cut]);
  const double centre =
      std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  return {mean, squares / (kept * (kept - 1)), kept - 1};
}

Location operator-(const Location& one, const Location& other) {
  const double squared_error = one.squared_error + other.squared_error;
  const auto part = [&](const Location& side) {
    return side.squared_error * side.squared_error / side.freedom;
  };
  const double least = std::min(one.freedom, other.freedom);
  return {one.value - other.value, squared_error,
          least >= 1 && squared_error > 0
              ? std::max(least, squared_error * squared_error / (part(one) + part(other)))
              : least};
}

}  // namespace ochre::analysis
