// A comparison for scripts. docs/answers.md describes the fields.
#pragma once

#include <string>

#include "harness/answers/comparison.hpp"

namespace ochre {

std::string comparison_json(const Comparison& comparison);

}  // namespace ochre
