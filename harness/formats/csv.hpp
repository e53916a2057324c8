// CSV as in RFC 4180, with numbers that read back exactly.
#pragma once

#include <string>
#include <vector>

#include "harness/experiment/array.hpp"
#include "harness/store/file.hpp"
#include "harness/store/table.hpp"

namespace ochre {

/// Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_cell(const Value& value);

/// A line of names, then these rows. Missing cells are empty.
std::string table_csv(const Table& table, const Rows& rows);

/// A line for each run along the array's last axis.
void write_array_csv(const Array& array, const Append& append);

}  // namespace ochre
