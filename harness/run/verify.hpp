// Checks a result file against a fresh run of its own stored config.
#pragma once

#include <optional>
#include <string>

#include "harness/config/plan.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

struct Verdict {
  /// The first thing that differs, if any does.
  std::optional<std::string> difference;
  /// The largest relative difference within the tolerance. Empty if all match to the bit.
  std::optional<double> largest_tolerated;
};

/// Reruns the trials in these rows, which are in order. Timings aside, everything must match: reals
/// within the experiment's tolerance, and the rest exactly. The file's list of trials and their
/// parameters are checked in full, and so is the summary if all trials are rerun.
Verdict verify(const ResultFile& file, const Plan& plan, const Rows& rows, int workers);

}  // namespace ochre
