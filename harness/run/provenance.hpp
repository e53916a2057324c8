// What a result file says about how it was made. It names no user, host or path.
#pragma once

#include "harness/config/plan.hpp"
#include "harness/store/header.hpp"

namespace ochre {

std::string cpu_name();
/// In UTC, as ISO 8601.
std::string time_now();

Header provenance(const Plan& plan, int threads);

}  // namespace ochre
