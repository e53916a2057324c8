// The Hurst exponent from mean squares that grow as the scale to the power 2H.
#pragma once

#include <span>

#include "analysis/terrain/jackknife.hpp"
#include "kernels/grid.hpp"

namespace ochre::analysis {

/// A profile's length, or the lesser of a surface's sides.
inline int shorter_side(Size size, int dimensions) {
  return dimensions == 1 ? size.columns : std::min(size.columns, size.rows);
}

/// All NaN if the field is too small or too smooth for the fit.
struct HurstFit {
  Estimate hurst;
  double finest = NAN;  ///< The range of scales fitted, in samples.
  double coarsest = NAN;
};

/// Least squares on logarithms. `order` is that of the differences that the squares resemble.
HurstFit fit_scaling(std::span<const int> scales, std::span<const BlockMean> mean_squares,
                     int dimensions, int order);

}  // namespace ochre::analysis
