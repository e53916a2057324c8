// Where noisy series step from one level to another.
//
// Lone spikes are set aside first. PELT (Killick, Fearnhead and Eckley, JASA 107, 2012) then finds
// the split into levels with the least squared error plus a penalty for each step. The noise is
// judged from neighbouring values, so that a large step does not hide a small one. Last, steps are
// dropped, weakest first, until each passes a t test that allows for all the places where it could
// have been, and that no single value decides.
#pragma once

#include <span>
#include <vector>

#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

struct Step {
  std::size_t index;  ///< Of the first value at the new level.
  Estimate rise;      ///< With a 95% interval, given the place.
};

struct Steps {
  std::vector<Step> steps;
  /// The mean before the first step, and after each.
  std::vector<double> levels;
  std::vector<std::size_t> spikes;
};

/// A level needs two values, and a step must be at least `smallest`. If no series has a step, the
/// chance of finding one in any is under 5%, by Benjamini and Hochberg's rule across the series.
///
/// `least_noises` has, if it is known, a standard deviation that each series' noise cannot be
/// under. Noise that flips between two states can otherwise pass for levels.
std::vector<Steps> change_points(std::span<const std::vector<double>> series, double smallest,
                                 std::span<const double> least_noises = {});

}  // namespace ochre::analysis
