// The plan that a result file was made from, rebuilt from the file alone.
#pragma once

#include "harness/config/plan.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// Throws InputError if this ochre has no such experiment, or another version of it.
Plan stored_plan(const ResultFile& file, const Experiments& experiments,
                 const std::vector<std::string>& assignments = {});

/// A row's trial in that plan. Throws InputError if it has none.
std::size_t trial_number(const ResultFile& file, std::size_t row, const Plan& plan);

}  // namespace ochre
