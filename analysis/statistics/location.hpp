// The median and the mean of independent observations, with confidence intervals.
#pragma once

#include "analysis/statistics/estimate.hpp"
#include "analysis/statistics/sample.hpp"

namespace ochre::analysis {

/// The interval runs between order statistics, so it assumes nothing about the distribution, and
/// censoring matters only once it reaches them. Ranks are interpolated to bring the coverage down
/// to `confidence` (Hettmansperger and Sheather's rule). At 95% it needs six observations.
Estimate median_estimate(const RankedSample& sample, double confidence);

/// Student's t interval. With censored values, which are never negative, it is the restricted mean,
/// a lower bound, and the interval has no upper end.
Estimate mean_estimate(const Sample& sample, double confidence);

}  // namespace ochre::analysis
