// The summary table of a result file: a line for each setting, with medians over its replicates.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "harness/formats/text_table.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

struct Overview {
  std::string fixed;  ///< The parameters that do not vary: "system = fern, size = 512".
  TextTable table;
  std::vector<std::string> notes;  ///< On censoring, failures and lines left out.
};

/// Censored values keep their rank, and any statistic that rests on one is shown as a bound.
Overview overview(const ResultFile& file, const Rows& rows, std::size_t max_lines);

/// Every cell of a small table.
TextTable listing(const Table& table, std::size_t max_lines);

}  // namespace ochre
