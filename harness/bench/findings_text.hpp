// A comparison of benchmarks, for people and for programs.
#pragma once

#include <span>

#include "harness/bench/verdict.hpp"
#include "harness/formats/text_table.hpp"

namespace ochre::bench {

/// "1.25 ms"
std::string duration_text(double seconds);

TextTable findings_table(std::span<const Finding> findings);

/// What the table means, and then the conclusion.
std::vector<std::string> findings_notes(std::span<const Finding> findings, Standard standard);

std::string findings_json(std::span<const Finding> findings, Standard standard);

}  // namespace ochre::bench
