// The shape of a sweep, read back from its table.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics/sample.hpp"
#include "harness/store/table.hpp"

namespace ochre {

using Columns = std::vector<const Column*>;

/// The parameters that take more than one value in these rows.
Columns varying_parameters(const Table& table, const Rows& rows);

/// Whether every row has `leader`, and rows that agree in it agree in `follower`, as in a zip.
bool determines(const Column& leader, const Column& follower, const Rows& rows);

/// The varying parameters, less those that follow from another.
Columns sweep_axes(const Table& table, const Rows& rows);

/// The rows, grouped by setting.
std::vector<Rows> settings_of(const Table& table, const Rows& rows);

/// The first row of each group.
Rows first_rows(const std::vector<Rows>& groups);

bool is_blank(const Column& column, const Rows& rows);

/// The numeric output or timing of this name, or else the first output that any trial has. Throws
/// InputError.
const Column& metric_named(const Table& table, const std::optional<std::string>& name);

/// A numeric column's cells that are not missing, marked where they are censored.
analysis::Sample sample_of(const Table& table, const Column& column, const Rows& rows);

/// A cell for people: shortened if long, and "-" if missing.
std::string cell_text(const Column& column, std::size_t row);

/// "size = 64, target = 0.9", leaving out parameters that the row lacks.
std::string setting_text(const Columns& columns, std::size_t row);

}  // namespace ochre
