#include "analysis/statistics/location.hpp"

#include <algorithm>

#include "analysis/statistics/distributions.hpp"

namespace ochre::analysis {
namespace {

Estimate t_estimate(const Sample& sample, double confidence) {
  // Welford's recurrence, which is exact for equal values and safe for large ones.
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (const Observation& observation : sample) {
    const double step = observation.value - mean;
    mean += step / ++count;
    squares += step * (observation.value - mean);
  }
  if (sample.size() == 1) return {mean};
  const double margin =
      students_t(sample.size() - 1, confidence) * std::sqrt(squares / (count - 1) / count);
  return {mean, mean - margin, mean + margin};
}

}  // namespace

Estimate median_estimate(const RankedSample& sample, double confidence) {
  const Observation middle = sample.quantile(0.5);
  Estimate estimate{.value = middle.value,
                    .bound = middle.is_censored ? Bound::at_least : Bound::exact};

  // The k-th values from each end enclose the median with this probability.
  const std::size_t n = sample.size();
  const auto coverage = [&](std::size_t k) { return 1 - 2 * fewer_heads_than(k, n); };
  std::size_t k = 0;
  for (std::size_t too_deep = n / 2 + 1; k + 1 < too_deep;) {
    const std::size_t middle_rank = (k + too_deep) / 2;
    (coverage(middle_rank) >= confidence ? k : too_deep) = middle_rank;
  }
  if (k == 0) return estimate;

  const double excess = (coverage(k) - confidence) / (coverage(k) - coverage(k + 1));
  const auto count = static_cast<double>(n);
  const auto depth = static_cast<double>(k);
  const double rank = depth - 1 + (count - depth) * excess / (depth + (count - 2 * depth) * excess);
  const Observation upper = sample.at(count - 1 - rank);
  estimate.low = sample.at(rank).value;
  estimate.high = upper.is_censored ? HUGE_VAL : upper.value;
  return estimate;
}

Estimate mean_estimate(const Sample& sample, double confidence) {
  if (sample.empty()) return {};
  const Estimate plain = t_estimate(sample, confidence);
  if (count_censored(sample) == 0) return plain;
  // Values pile up at the limit and hide the spread below it, which would make the t interval too
  // sure. One more observation at zero, the least that a count can be, restores it.
  Sample guarded = sample;
  guarded.push_back({0});
  return {plain.value,
          std::clamp(t_estimate(guarded, confidence).low, std::min(plain.value, 0.0), plain.value),
          HUGE_VAL, Bound::at_least};
}

}  // namespace ochre::analysis
