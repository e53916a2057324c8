// A reduction for experiments that sweep a size: the power at which an output grows with it.
#pragma once

#include <string>
#include <vector>

#include "analysis/statistics/estimate.hpp"
#include "harness/experiment/experiment.hpp"

namespace ochre {

/// The trials that differ only in size and replicate.
struct SizeSeries {
  std::string label;  ///< The other parameters that vary in the study.
  std::vector<std::vector<std::size_t>> trials_by_size;
  std::vector<double> sides;
};

/// Those with two sizes or more.
std::vector<SizeSeries> size_series(const Schema& schema, const Ensemble& ensemble,
                                    const Parameter<Size>& size);

struct PowerLaw {
  analysis::Estimate exponent;
  int sizes = 0;
};

/// Fits log(median) against log(side). `value_of` gives NaN for no value, and infinity for a
/// censored one; a size whose median is then not finite is left out.
PowerLaw fit_power_law(const SizeSeries& series, const Ensemble& ensemble,
                       const std::function<double(const Results&)>& value_of);

}  // namespace ochre
