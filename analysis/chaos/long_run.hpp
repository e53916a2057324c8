// The long-run distribution of a system's first coordinate, and how much it depends on the start.
#pragma once

#include <span>
#include <vector>

#include "analysis/chaos/survey.hpp"

namespace ochre::analysis {

/// Over the blocks that were kept. NaN if there are none.
struct Spread {
  explicit Spread(std::span<const OrbitSurvey> surveys);

  double mean;
  double deviation;
  double least;
  double greatest;
};

/// Empty, with no distances, if a set of orbits has nothing left.
struct LongRun {
  std::vector<double> centres;
  /// The densities from the two starts.
  std::vector<double> density;
  std::vector<double> other_density;
  /// The total variation between them, from 0 to 1.
  double distance = NAN;
  /// That between two runs from the same start, which is what sampling alone gives.
  double floor = NAN;
  int lost = 0;  ///< Orbits that escaped or collapsed.
};

/// Each of the three runs has `steps` in all. The bins span [0, 1] if a boundary keeps the orbits
/// there, and otherwise what the orbits do.
LongRun long_run(const dynamics::Model& model, const std::vector<double>& other_start,
                 std::int64_t steps, int bins, Stream stream);

}  // namespace ochre::analysis
