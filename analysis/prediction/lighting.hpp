// The expected iterations to light the attractor's pixels, from its invariant measure alone.
//
// After N iterations a pixel of measure m is still unlit with probability exp(-N m). So only masses
// under a few times 1 / N matter, and those only to a fraction of 1 / N. N is raised in rounds;
// each scatters the measure more finely, on just the pixels that are still too light to be sure of.
#pragma once

#include <cstddef>
#include <vector>

#include "kernels/ifs/pieces.hpp"
#include "kernels/ifs/support.hpp"

namespace ochre::analysis {

/// All but `spared` of the reference's pixels must have a lit pixel within `radius`.
struct LightingGoal {
  double radius = 0;
  std::size_t spared = 0;
};

struct LightingForecast {
  /// NaN if a work limit came first, as it can when very many maps overlap.
  double iterations;
  /// For each map, minus the derivative of log(iterations) with respect to the logarithm of its
  /// probability. It is how often the points that decide the time have lately used that map.
  std::vector<double> usage{};
};

struct LightingEffort {
  bool with_usage = false;
  /// The search gives up, with an infinite time, once the time is known to be over this.
  double ceiling = 1e300;
};

LightingForecast forecast_lighting(const ifs::Pieces& pieces, const ifs::Support& reference,
                                   LightingGoal goal, LightingEffort effort = {});

}  // namespace ochre::analysis
