// How long a forecast stays good: the time until an orbit and its twin are a given distance apart.
//
// Under shared noise the twin starts a little way off and gets the same kicks, so only chaos parts
// them. Under independent noise it starts at the same point and gets kicks of its own, as when the
// forecaster cannot know them.
#pragma once

#include <vector>

#include "analysis/statistics/estimate.hpp"
#include "kernels/dynamics/model.hpp"

namespace ochre::analysis {

struct HorizonSearch {
  int pairs;
  double offset;  ///< Along the first coordinate, and at least one unit in its last place.
  double tolerance;
  std::int64_t most_steps;
};

struct Twins {
  /// The median over pairs, in units of time. A lower bound if half of them never parted.
  Estimate horizon;
  /// The median distance at each of the times.
  std::vector<double> errors;
  /// The first coordinate of one twin, at the example's times.
  std::vector<double> example;
};

/// Pairs whose first orbit escapes before both twins have parted are left out.
struct Horizons {
  /// Every step at first, then ever wider apart, to three times the longer horizon.
  std::vector<double> times;
  /// Evenly spaced, and for a map every step, so that a cycle does not alias.
  std::vector<double> example_times;
  std::vector<double> example;
  Twins shared;
  Twins independent;
  int pairs = 0;
};

Horizons horizons(const dynamics::Model& model, HorizonSearch search, Stream stream);

}  // namespace ochre::analysis
