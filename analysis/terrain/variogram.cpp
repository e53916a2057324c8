#include "analysis/terrain/variogram.hpp"

#include <set>

#include "analysis/terrain/increments.hpp"

namespace ochre::analysis {
namespace {

std::vector<int> lags_for(int side, int order, WholeRange fitted) {
  std::set<int> lags;
  for (int lag = 1; lag <= std::max(side / 4, 8); lag += lag < 8 ? 1 : lag) lags.insert(lag);
  const double ratio = static_cast<double>(fitted.to) / fitted.from;
  for (int i = 0; i < 8; ++i)
    lags.insert(static_cast<int>(std::lround(fitted.from * std::pow(ratio, i / 7.0))));
  return {lags.begin(), lags.upper_bound(longest_lag(side, order))};
}

}  // namespace

template <class Real>
Variogram::Variogram(const Raster<Real>& heights, WholeRange fit_range, int difference_order)
    : dimensions(terrain::dimensions_of<Real>),
      order(difference_order),
      fitted(fit_range),
      lags(lags_for(shorter_side(heights.size, dimensions), order, fitted)) {
  std::vector<terrain::Difference> differences = along_axes(lags, dimensions, order);
  for (const int sense : dimensions == 1 ? std::vector<int>() : std::vector{1, -1}) {
    for (const int lag : lags) differences.push_back({sense * lag, lag, order});
  }
  means_ = increment_moments(heights, differences, 2);
}

template Variogram::Variogram(const terrain::Surface&, WholeRange, int);
template Variogram::Variogram(const terrain::Profiles&, WholeRange, int);

std::vector<double> Variogram::along(Direction direction) const {
  std::vector<double> values;
  for (std::size_t i = 0; i < lags.size() && direction * lags.size() < means_.size(); ++i)
    values.push_back(means_[direction * lags.size() + i].value());
  return values;
}

std::vector<double> Variogram::on_axes() const {
  std::vector<double> values(dimensions * lags.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = means_[i].value();
  return values;
}

HurstFit Variogram::fit() const {
  std::vector<int> scales;
  std::vector<BlockMean> pooled;
  for (std::size_t i = 0; i < lags.size(); ++i) {
    if (!fitted.contains(lags[i])) continue;
    scales.push_back(lags[i]);
    pooled.push_back(means_[i]);
    if (dimensions == 2) pooled.back() += means_[lags.size() + i];
  }
  return fit_scaling(scales, pooled, dimensions, order);
}

}  // namespace ochre::analysis
