// How a candidate's cases compare with a base's.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/statistics/trimmed_mean.hpp"
#include "harness/bench/run.hpp"

namespace ochre::bench {

/// In the order that they are listed. The first three are regressions.
enum class Verdict : std::uint8_t {
  slower,
  changed,  ///< Its answer did.
  failed,   ///< In the candidate, and not in the base.
  faster,
  inconclusive,
  added,
  removed,
  broken,  ///< It failed in the base, so there is nothing to compare with.
  equivalent,
  same,  ///< Its answer is.
};

inline bool is_regression(Verdict verdict) { return verdict <= Verdict::failed; }

struct Finding {
  std::string name;
  Verdict verdict;
  Outcome base{};
  Outcome candidate{};
  analysis::Estimate ratio{};  ///< The candidate's time over the base's.
};

/// False if every case is inconclusive, or has nothing to be compared with.
bool decides_anything(std::span<const Finding> findings);

struct Standard {
  /// Times within this share of each other are equivalent.
  double threshold;
  /// That all the intervals hold together.
  double confidence;

  /// Sets the ratio and the verdict, with the interval widened as one of `intervals`. Slower means
  /// a ratio past the threshold, whose interval leaves out 1. Equivalent means an interval within
  /// the threshold.
  void judge(const analysis::Location& log_ratio, double intervals, Finding& finding) const;
};

/// The verdict that needs no timing, if the outcomes call for one. An empty outcome is an absent
/// case.
std::optional<Verdict> untimed_verdict(const Outcome& base, const Outcome& candidate);

/// For runs that were made apart, whose repetitions are not paired.
std::vector<Finding> compare_runs(const Cases& base, const Cases& candidate, Standard standard);

}  // namespace ochre::bench
