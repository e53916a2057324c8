// Coverage: the share of the reference's pixels that the orbit has lit.
#pragma once

#include "analysis/convergence/convergence.hpp"
#include "kernels/ifs/orbit.hpp"
#include "kernels/ifs/support.hpp"
#include "kernels/stopwatch.hpp"

namespace ochre::analysis {

/// The exact iteration at which coverage reaches the target. `kernel` times the orbit alone.
///
/// Throws std::invalid_argument if the reference's doubtful pixels are more than a tenth of those
/// that the target lets stay unlit.
Convergence cover_time(const ifs::Orbit& orbit, const ifs::Support& reference, Goal goal,
                       Stopwatch& kernel);

}  // namespace ochre::analysis
