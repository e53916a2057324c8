// Total variation between an orbit's histogram and the invariant measure: half the sum over pixels
// of |hits / n - share|, where n counts the points inside the window.
#pragma once

#include "analysis/convergence/convergence.hpp"
#include "kernels/ifs/invariant_measure.hpp"
#include "kernels/ifs/orbit.hpp"
#include "kernels/stopwatch.hpp"

namespace ochre::analysis {

/// A reference good enough to judge `target`, if the work limit allows one.
///
/// Its error and the orbit's add in quadrature. It aims for a tenth of the target, which adds 1% to
/// the iterations.
ifs::InvariantMeasure reference_measure(const ifs::Dynamics& dynamics, const Grid& grid,
                                        double target);

/// A reference whose error is a quarter of the distance expected after this many iterations, which
/// adds 3% to that distance; or the best within the work limit.
ifs::InvariantMeasure reference_for_orbit(const ifs::Dynamics& dynamics, const Grid& grid,
                                          double iterations);

/// 1 if there are no hits.
double total_variation(const Raster<std::uint64_t>& hits, const Raster<double>& shares);

/// The first rung of the ladder at which the total variation is at most the target. `kernel` times
/// the orbit alone.
///
/// Throws std::invalid_argument if the reference's error is over a quarter of the target.
Convergence measure_time(const ifs::Orbit& orbit, const ifs::InvariantMeasure& reference, Goal goal,
                         Stopwatch& kernel);

}  // namespace ochre::analysis
