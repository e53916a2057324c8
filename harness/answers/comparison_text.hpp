// A comparison in words, for the terminal and for reports.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "harness/answers/comparison.hpp"
#include "harness/formats/text_table.hpp"

namespace ochre {

/// "0.53 (0.51 to 0.55)", with as many digits as the interval warrants.
std::string estimate_text(const analysis::Estimate& estimate);

/// A line for each arm, up to a limit.
TextTable comparison_table(const Comparison& comparison, std::size_t max_lines);

/// What the table's figures mean, and what it leaves out.
std::vector<std::string> comparison_notes(const Comparison& comparison, std::size_t max_lines);

/// Plain sentences: "determinant needs 0.53 (0.51 to 0.55) of the iterations of given." If there
/// are too many effects for a sentence each, a count of the clear ones and then their two extremes.
std::vector<std::string> conclusions(const Comparison& comparison);

}  // namespace ochre
