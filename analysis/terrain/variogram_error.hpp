// How far a variogram is from a law. Both are NaN if there are no values, or one is not positive.
#pragma once

#include <span>

namespace ochre::analysis {

/// The root mean square of the logarithm of their ratio. A small one is a relative error: 0.02 is
/// 2%.
double variogram_error(std::span<const double> variogram, std::span<const double> law);

/// The factor that would make the law's error least: the geometric mean of the ratio.
double variogram_factor(std::span<const double> variogram, std::span<const double> law);

}  // namespace ochre::analysis
