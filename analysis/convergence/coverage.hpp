// Coverage: the share of the reference's pixels that the orbit has lit.
#pragma once

#include "analysis/convergence/convergence.hpp"
#include "kernels/ifs/orbit.hpp"
#include "kernels/ifs/support.hpp"
#include "kernels/stopwatch.hpp"

namespace ochre::analysis {

/// The fewest pixels that make up a share of the reference.
std::size_t pixels_needed(const ifs::Support& reference, double share);

/// Throws std::invalid_argument if the reference's doubtful pixels are more than a tenth of those
/// that this share lets stay unlit.
void require_judgeable(const ifs::Support& reference, double share);

/// The exact iteration at which coverage reaches a judgeable target. `kernel` times the orbit
/// alone.
Convergence cover_time(const ifs::Orbit& orbit, const ifs::Support& reference, Goal goal,
                       Stopwatch& kernel);

}  // namespace ochre::analysis
