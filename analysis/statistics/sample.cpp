#include "analysis/statistics/sample.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace ochre::analysis {

Observation quantile(Sample sample, double share) {
  if (sample.empty()) return {NAN};
  std::sort(sample.begin(), sample.end(), [](const Observation& p, const Observation& q) {
    return std::tie(p.value, p.is_censored) < std::tie(q.value, q.is_censored);
  });
  const double rank = share * static_cast<double>(sample.size() - 1);
  const auto below = sample.begin() + static_cast<std::ptrdiff_t>(std::floor(rank));
  const auto above = sample.begin() + static_cast<std::ptrdiff_t>(std::ceil(rank));
  return {
      std::lerp(below->value, above->value, rank - std::floor(rank)),
      std::any_of(sample.begin(), above + 1, [](const Observation& p) { return p.is_censored; })};
}

}  // namespace ochre::analysis
