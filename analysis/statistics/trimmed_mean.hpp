// A mean that a few wild values cannot move, such as timings that something else interrupted.
#pragma once

#include <vector>

#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

struct Location {
  double value;
  double squared_error;
  double freedom;  ///< Under 1 if there is no telling the error.

  /// With Student's t interval.
  Estimate estimate(double confidence) const;
};

/// From eight values up, a fifth at each end is left out, and the error is from the Winsorised
/// variance (Tukey and McLaughlin). Fewer get the plain mean.
Location trimmed_mean(std::vector<double> values);

/// Of independent samples, with Welch's degrees of freedom.
Location operator-(const Location& one, const Location& other);

}  // namespace ochre::analysis
