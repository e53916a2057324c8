// The iterations that an ideal orbit needs to meet any of the three criteria, without running one.
#pragma once

#include <cstdint>

#include "analysis/prediction/lighting.hpp"

namespace ochre::analysis {

enum class Criterion : std::uint8_t { coverage, hausdorff, measure };

struct Aim {
  Criterion criterion;
  double target;
};

/// `reference` is needed for coverage and Hausdorff distance, and only they have a usage. The time
/// is NaN for a Markov chain that mostly repeats its last map.
LightingForecast forecast(const ifs::Dynamics& dynamics, const Grid& grid,
                          const ifs::Support* reference, Aim aim, LightingEffort effort = {});

}  // namespace ochre::analysis
