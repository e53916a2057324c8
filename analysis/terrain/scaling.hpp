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

/// Least squares on logarithms. `mean_square` is that at scale number i, without one block.
HurstFit fit_scaling(std::span<const int> scales,
                     const std::function<double(std::size_t i, int left_out)>& mean_square,
                     const SquaresLayout& layout);

}  // namespace ochre::analysis
