// How far an estimate from random samples may be from the truth: the half-width of a 95% interval
// about it. Neither is ever zero, since samples that all agree may have missed something small.
#pragma once

#include <cstdint>
#include <span>

#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

/// A chance, from independent trials. The interval reaches as far on both sides as Wilson's does on
/// its longer side, given one more of the rarer outcome, which keeps the coverage for few trials.
Estimate share_estimate(std::uint64_t hits, std::uint64_t trials);

/// The mean of two or more independent estimates, where a single sample can move that mean by
/// `weight`. The interval is Student's, widened as Wilson's is for a count of rare events:
///
///   t (t weight / 2 + sqrt(standard_error^2 + (t weight / 2)^2))
Estimate repeated_estimate(std::span<const double> estimates, double weight);

}  // namespace ochre::analysis
