#include "analysis/statistics/sample.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace ochre::analysis {

std::size_t count_censored(const Sample& sample) {
  return std::count_if(sample.begin(), sample.end(), std::mem_fn(&Observation::is_censored));
}

RankedSample::RankedSample(Sample sample) : sorted_(std::move(sample)) {
  std::sort(sorted_.begin(), sorted_.end());
  first_censored_ =
      std::find_if(sorted_.begin(), sorted_.end(), std::mem_fn(&Observation::is_censored)) -
      sorted_.begin();
}

Observation RankedSample::at(double rank) const {
  const auto below = static_cast<std::size_t>(std::floor(rank));
  const auto above = static_cast<std::size_t>(std::ceil(rank));
  return {std::lerp(sorted_[below].value, sorted_[above].value, rank - std::floor(rank)),
          above >= first_censored_};
}

Observation RankedSample::quantile(double share) const {
  return sorted_.empty() ? Observation{NAN} : at(share * static_cast<double>(size() - 1));
}

}  // namespace ochre::analysis
