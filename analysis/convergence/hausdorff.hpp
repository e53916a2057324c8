// Hausdorff distance: how far the worst-served reference pixel is from a lit one, centre to centre.
//
// Lit pixels are on the attractor, so the distance the other way is zero. The distance falls to d
// at T(d) = max over reference pixels of the earliest first hit within d.
#pragma once

#include "analysis/convergence/convergence.hpp"
#include "kernels/ifs/orbit.hpp"
#include "kernels/ifs/support.hpp"
#include "kernels/stopwatch.hpp"

namespace ochre::analysis {

/// T(target), exactly. The curve holds T(d) for d = ..., 4, 2.83, 2, 1.41, 1, down to the target,
/// as far as the orbit got. `kernel` times the orbit alone.
///
/// Throws std::invalid_argument if the target is every pixel and the reference has doubtful ones.
Convergence hausdorff_time(const ifs::Orbit& orbit, const ifs::Support& reference, Goal goal,
                           Stopwatch& kernel);

}  // namespace ochre::analysis
