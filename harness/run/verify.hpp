// Checks a result file against a fresh run of its own stored config.
#pragma once

#include <optional>
#include <string>

#include "harness/config/plan.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// Reruns the trials in these rows, which are in order, and describes the first thing that differs.
/// Timings aside, everything must match to the bit. The file's list of trials and their parameters
/// are checked in full, and so is the summary if all trials are rerun.
std::optional<std::string> first_difference(const ResultFile& file, const Plan& plan,
                                            const Rows& rows, int workers);

}  // namespace ochre
