// Finds the table in delimited text: which lines are titles or headers, and which column only
// labels the rows.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "harness/inputs/csv_cells.hpp"

namespace ochre::inputs {

struct CsvTable {
  char separator = ',';
  std::size_t width = 0;       ///< With any column of labels.
  std::vector<Cells> headers;  ///< Each has a name for every column.
  std::vector<Line> rows;      ///< At least one. Their cells are not checked yet.

  Cells cells(const Line& line) const;
};

/// Throws InputError if there are no numbers, or the first line could be a header or a row.
CsvTable find_table(std::string_view text);

/// Whether the first column only labels the rows. Throws InputError if it could also be heights.
bool has_row_labels(const CsvTable& table);

}  // namespace ochre::inputs
