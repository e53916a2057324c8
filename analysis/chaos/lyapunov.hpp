// Lyapunov exponents: the mean rates at which small errors grow, in nats for each unit of time. A
// positive one is chaos.
#pragma once

#include <span>
#include <vector>

#include "analysis/chaos/survey.hpp"
#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

/// Largest first, from all the blocks that were kept; empty if there are none. The 95% intervals
/// are from the means of up to 32 batches of blocks, so they need batches longer than the orbit's
/// memory.
std::vector<Estimate> lyapunov_spectrum(const dynamics::Scheme& scheme,
                                        std::span<const OrbitSurvey> surveys);

/// Kaplan and Yorke's dimension: how many exponents it takes for their sum to fall to zero,
/// interpolated. The one nearest zero counts as zero if its interval allows, as along a flow it is.
double kaplan_yorke(std::span<const Estimate> spectrum);

}  // namespace ochre::analysis
