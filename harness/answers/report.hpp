// One result file's part of an HTML report: the question, the answer, figures, fields, the
// table and the provenance.
#pragma once

#include <cstddef>
#include <string>

#include "harness/answers/comparison.hpp"
#include "harness/experiment/experiment.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// The config's question, or else what the file holds.
std::string report_title(const ResultFile& file);

std::string report_section(const ResultFile& file, const Rows& rows, const Question& question,
                           std::size_t max_lines, const Experiments& experiments);

}  // namespace ochre
