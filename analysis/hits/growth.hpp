// How the number of lit pixels grows along an orbit.
#pragma once

#include <cstdint>

#include "analysis/convergence/convergence.hpp"
#include "kernels/ifs/orbit.hpp"

namespace ochre::analysis {

/// A curve of lit pixels against iterations, with a point every 20% or so.
Convergence occupancy_growth(const ifs::Orbit& orbit, std::uint64_t iterations);

}  // namespace ochre::analysis
