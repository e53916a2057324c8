#include "analysis/statistics/sampling_error.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/statistics/distributions.hpp"

namespace ochre::analysis {

Estimate share_estimate(std::uint64_t hits, std::uint64_t trials) {
  constexpr double z = 1.959963984540054;
  const auto n = static_cast<double>(trials);
  const auto rarer = static_cast<double>(std::min(hits, trials - hits));
  const double count = rarer + 1;
  const double most =
      (count + z * z / 2 + z * std::sqrt(count * (1 - count / n) + z * z / 4)) / (n + z * z);
  const double share = static_cast<double>(hits) / n;
  const double margin = most - rarer / n;
  return {share, share - margin, share + margin};
}

Estimate repeated_estimate(std::span<const double> estimates, double weight) {
  const auto n = static_cast<double>(estimates.size());
  const double mean = std::accumulate(estimates.begin(), estimates.end(), 0.0) / n;
  // In units of the weight, squares neither overflow nor vanish.
  double squares = 0;
  for (const double each : estimates) squares += (each - mean) / weight * ((each - mean) / weight);
  const double t = portable_t95(estimates.size() - 1);
  const double margin = weight * t * (t / 2 + std::sqrt(squares / (n * (n - 1)) + t * t / 4));
  return {mean, mean - margin, mean + margin};
}

}  // namespace ochre::analysis
