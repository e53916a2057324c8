// Mean powers of height differences, over every place on the grid where each fits.
#pragma once

#include <span>
#include <vector>

#include "analysis/terrain/jackknife.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

/// `power` is 2 or 4. A difference may point left, but not up.
template <class Real>
std::vector<BlockMean> increment_moments(const Raster<Real>& heights,
                                         std::span<const terrain::Difference> differences,
                                         int power);

/// Differences along x for each lag, and then, for a surface, along y.
std::vector<terrain::Difference> along_axes(std::span<const int> lags, int dimensions, int order);

/// The difference that starts at `point`, whose further points are `step` apart in memory.
template <int order, class Real>
Real difference_at(const Real* point, std::ptrdiff_t step) {
  const Real first = point[step] - point[0];
  return order == 1 ? first : point[2 * step] - point[step] - first;
}

}  // namespace ochre::analysis
