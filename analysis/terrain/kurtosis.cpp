#include "analysis/terrain/kurtosis.hpp"

#include "analysis/terrain/increments.hpp"

namespace ochre::analysis {

template <class Real>
Estimate increment_kurtosis(const Raster<Real>& heights, int order) {
  const auto differences = along_axes(std::array{1}, terrain::dimensions_of<Real>, order);
  const auto moment = [&](int power) {
    BlockMean pooled;
    for (const BlockMean& axis : increment_moments(heights, differences, power)) pooled += axis;
    return pooled;
  };
  const auto logarithm = [second = moment(2), fourth = moment(4)](int left_out) {
    return std::log(fourth.without(left_out) / std::pow(second.without(left_out), 2));
  };
  Estimate kurtosis = exponential(jackknife(logarithm));
  if (kurtosis.low < 1) kurtosis.low = std::min(kurtosis.value, 1.0);
  return kurtosis;
}

template Estimate increment_kurtosis(const terrain::Surface&, int);
template Estimate increment_kurtosis(const terrain::Profiles&, int);

}  // namespace ochre::analysis
