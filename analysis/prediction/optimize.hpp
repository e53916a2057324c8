// The probabilities that meet an aim in the fewest iterations, by the forecast.
//
// For coverage and Hausdorff distance, BFGS on the logarithms of the probabilities, from the best
// of the named rules. A measure is quickest to match when it sits on one point, so there the choice
// is among the named rules and those that give all maps but one the usual floor.
#pragma once

#include <vector>

#include "analysis/prediction/forecast.hpp"

namespace ochre::analysis {

inline constexpr std::size_t most_maps_to_optimize = 256;

/// The system must be bounded, with independent choices and no weight of zero.
std::vector<double> optimized_probabilities(const ifs::System& system, const Grid& grid,
                                            const ifs::Support& reference, Aim aim);

}  // namespace ochre::analysis
