// The kurtosis of differences at lag 1, over both axes: their mean fourth power over the square of
// their mean square. It is 3 if they are normal with one variance, and more for cliffs and creases.
#pragma once

#include "analysis/statistics/estimate.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

/// The interval is even in the logarithm, and stops at 1, which is the least that any data give.
template <class Real>
Estimate increment_kurtosis(const Raster<Real>& heights, int order);

}  // namespace ochre::analysis
