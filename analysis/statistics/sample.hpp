// Samples in which some values are right-censored: known only to be larger than what was recorded.
#pragma once

#include <vector>

namespace ochre::analysis {

struct Observation {
  double value;
  bool is_censored = false;

  bool operator==(const Observation&) const = default;
};

using Sample = std::vector<Observation>;

/// The sample quantile, interpolated between ranks; NaN for an empty sample. It is marked as
/// censored, and is then a lower bound, if the true values of the censored observations could
/// change it.
Observation quantile(Sample sample, double share);

}  // namespace ochre::analysis
