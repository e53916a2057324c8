// How much larger one thing is than another, from paired observations.
//
// With nothing censored, this is the mean difference with Student's t interval; for a ratio, the
// same on logarithms, which gives the geometric mean.
//
// With censoring it is the median difference, and the interval inverts the sign test (mid-p). A
// censored pair still shows its sign whenever the value that is smaller, after the trial shift, is
// exact. If the two differ by that shift alone, such signs are fair coin tosses, so censored values
// are neither dropped nor treated as exact.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/statistics/estimate.hpp"
#include "analysis/statistics/sample.hpp"

namespace ochre::analysis {

/// A ratio needs positive values.
enum class Contrast : std::uint8_t { ratio, difference };

/// Pairs that may be dependent, such as the replicates of one random system. `candidate[i]` goes
/// with `baseline[i]`. Each block counts as one observation, so blocks must be independent.
struct Block {
  Sample candidate;
  Sample baseline;
};

/// Whether the true difference is the same in all blocks. If it varies, the blocks that finish are
/// not a fair sample, so a sign that censoring hides is counted as against each end of the
/// interval.
enum class Effect : std::uint8_t { constant, varying };

bool is_censored(const std::vector<Block>& blocks);

/// The value is NaN if there are no blocks, or censoring leaves too little to tell.
Estimate paired_estimate(const std::vector<Block>& blocks, Contrast contrast, double confidence,
                         Effect effect = Effect::constant);

}  // namespace ochre::analysis
