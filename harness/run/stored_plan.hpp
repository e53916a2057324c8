// The plan that a result file was made from, rebuilt from the file alone.
#pragma once

#include "harness/config/plan.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// Throws InputError if this ochre has no such experiment, or another version of it.
Plan stored_plan(const ResultFile& file, const Experiments& experiments);

}  // namespace ochre
