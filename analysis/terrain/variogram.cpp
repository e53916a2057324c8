#include "analysis/terrain/variogram.hpp"

#include <algorithm>
#include <set>

#include "analysis/terrain/increments.hpp"

namespace ochre::analysis {
namespace {

/// Even in the logarithm, about an octave apart, and four of them if there is room.
std::vector<int> spread_over(WholeRange range, int longest) {
  const double ratio = static_cast<double>(std::min(range.to, longest)) / range.from;
  const int gaps = std::max(3, static_cast<int>(std::lround(std::log2(ratio))));
  std::set<int> lags;
  for (int i = 0; i <= gaps && ratio >= 1; ++i)
    lags.insert(
        static_cast<int>(std::lround(range.from * std::pow(ratio, static_cast<double>(i) / gaps))));
  return {lags.begin(), lags.end()};
}

std::vector<int> with_ladder(const std::vector<int>& fitted, int side, int order) {
  std::set<int> lags(fitted.begin(), fitted.end());
  for (int lag = 1; lag <= std::max(side / 4, 8); lag += lag < 8 ? 1 : lag) lags.insert(lag);
  return {lags.begin(), lags.upper_bound(longest_lag(side, order))};
}

}  // namespace

template <class Real>
Variogram::Variogram(const Raster<Real>& heights, WholeRange fit_range, int difference_order)
    : dimensions(terrain::dimensions_of<Real>),
      order(difference_order),
      fitted(fit_range),
      fitted_lags(spread_over(fitted, longest_lag(shorter_side(heights.size, dimensions), order))),
      lags(with_ladder(fitted_lags, shorter_side(heights.size, dimensions), order)),
      size_(heights.size) {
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
  const auto mean_square = [&](std::size_t i, int left_out) {
    const BlockMean* at_lag = &means_[std::ranges::find(lags, fitted_lags[i]) - lags.begin()];
    return at_lag->without(left_out) +
           (dimensions == 2 ? at_lag[lags.size()].without(left_out) : 0);
  };
  return fit_scaling(fitted_lags, mean_square, {size_, dimensions, order});
}

}  // namespace ochre::analysis
