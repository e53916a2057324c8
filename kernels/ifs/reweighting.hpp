// Draws one measure with an orbit that follows another's probabilities, by importance weights.
//
// Where a point is, to an eighth of a pixel, depends on its last few choices. Weighting it by the
// product of p / q over just those, for wanted probabilities p and used ones q, gives the picture
// that p would. Over all of its past, the weights would have no finite variance.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/ifs/orbit.hpp"

namespace ochre::ifs {

/// Throws std::invalid_argument unless the choices are independent, each map
/// contracts by itself, and the orbit uses every map that is wanted.
void check_reweighting(const Dynamics& dynamics, std::span<const double> wanted);

/// The least share of the wanted probabilities to blend into the used ones, so that the weights'
/// mean square stays under 10. Beyond that a few huge weights carry the picture, and most runs miss
/// them.
double safe_blend(const Dynamics& dynamics, const Grid& grid, std::span<const double> wanted);

/// Each pixel's estimated share of the measure. `wanted` has an entry for each of the system's
/// maps.
Raster<double> reweighted_density(const Orbit& orbit, const Grid& grid,
                                  std::span<const double> wanted, std::uint64_t iterations);

}  // namespace ochre::ifs
