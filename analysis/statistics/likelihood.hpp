// Maximum likelihood for the shape of a spectrum, whose overall level is unknown.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

/// Expected powers up to a common factor, and their derivatives in the parameter.
struct PowerModel {
  std::vector<double> powers;
  std::vector<double> derivatives;
};

/// Each power is the mean square of as many independent normals as its `freedom` says. Returns the
/// parameter from `low` to `high`, with a 95% interval from Fisher's information unless it is at an
/// end. NaN if all the powers are zero.
Estimate fit_powers(std::span<const double> powers, std::span<const double> freedom,
                    const std::function<PowerModel(double)>& model, double low, double high);

}  // namespace ochre::analysis
