// The slope of a straight line, by least squares.
#pragma once

#include <span>

#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

/// NaN under two points.
double slope(std::span<const double> xs, std::span<const double> ys);

/// With its 95% interval from the scatter about the line, given three points or more. NaN under
/// two.
Estimate fitted_slope(std::span<const double> xs, std::span<const double> ys);

/// Where the line crosses zero, with its 95% interval. NaN unless the slope is clearly not zero.
Estimate fitted_root(std::span<const double> xs, std::span<const double> ys);

}  // namespace ochre::analysis
