// Turns a journal into a result file.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/config/plan.hpp"
#include "harness/store/header.hpp"
#include "harness/store/journal.hpp"

namespace ochre {

/// Writes these trials of the plan, which must all be in the journal, and then empties the journal.
/// If they are the whole plan, the experiment reduces them into /summary.
void publish(const Plan& plan, const std::vector<std::size_t>& numbers, Journal& journal,
             const Header& header, const Path& path);

}  // namespace ochre
