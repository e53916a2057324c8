#include "harness/answers/sweep.hpp"

#include <algorithm>

#include "harness/experiment/errors.hpp"
#include "harness/experiment/short_text.hpp"

namespace ochre {
namespace {

bool has_several_values(const Column& column, const Rows& rows) {
  const auto has_it = [&](std::size_t row) { return !column.is_missing(row); };
  const auto first = std::ranges::find_if(rows, has_it);
  return std::any_of(first, rows.end(), [&](std::size_t row) {
    return has_it(row) && column.code(row) != column.code(*first);
  });
}

/// Whether the rows that have `column` are just those with certain values of `method`.
bool belongs_to(const Column& column, const Column& method, const Rows& rows) {
  std::unordered_map<std::int64_t, bool> has_it;
  return std::ranges::all_of(rows, [&](std::size_t row) {
    const bool has = !column.is_missing(row);
    return !(has && method.is_missing(row)) &&
           has_it.try_emplace(method.code(row), has).first->second == has;
  });
}

}  // namespace

Columns varying_parameters(const Table& table, const Rows& rows) {
  Columns parameters = table.with_role(Role::parameter);
  Columns changing = parameters;
  std::erase_if(changing, [&](const Column* column) { return !has_several_values(*column, rows); });
  std::erase_if(parameters, [&](const Column* column) {
    if (std::ranges::count(changing, column) > 0) return false;
    // One value tells apart the rows that lack it, unless another parameter does so already.
    const auto lacks_it = [&](std::size_t row) { return column->is_missing(row); };
    return std::ranges::none_of(rows, lacks_it) || is_blank(*column, rows) ||
           std::ranges::any_of(
               changing, [&](const Column* method) { return belongs_to(*column, *method, rows); });
  });
  return parameters;
}

bool determines(const Column& leader, const Column& follower, const Rows& rows) {
  std::unordered_map<std::int64_t, std::int64_t> follows;
  return std::all_of(rows.begin(), rows.end(), [&](std::size_t row) {
    return !leader.is_missing(row) &&
           follows.try_emplace(leader.code(row), follower.code(row)).first->second ==
               follower.code(row);
  });
}

Columns sweep_axes(const Table& table, const Rows& rows) {
  Columns axes = varying_parameters(table, rows);
  // From the back, so that of two that follow each other the earlier stays.
  for (std::size_t i = axes.size(); i-- > 0;) {
    const auto leads = [&](const Column* other) {
      return other != axes[i] && determines(*other, *axes[i], rows);
    };
    if (std::any_of(axes.begin(), axes.end(), leads))
      axes.erase(axes.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return axes;
}

std::vector<Rows> settings_of(const Table& table, const Rows& rows) {
  return group_by(rows, varying_parameters(table, rows));
}

Rows first_rows(const std::vector<Rows>& groups) {
  Rows rows(groups.size());
  std::ranges::transform(groups, rows.begin(), [](const Rows& group) { return group.front(); });
  return rows;
}

bool is_blank(const Column& column, const Rows& rows) {
  return std::ranges::all_of(rows, [&](std::size_t row) { return column.is_missing(row); });
}

const Column& metric_named(const Table& table, const std::optional<std::string>& name) {
  Columns outputs = table.with_role(Role::output);
  const Rows rows = table.all_rows();
  std::stable_partition(outputs.begin(), outputs.end(),
                        [&](const Column* output) { return !is_blank(*output, rows); });
  const Column& metric = table[name.value_or(outputs.empty() ? "seconds" : outputs[0]->info.name)];
  if (!metric.is_numeric() || (metric.role != Role::output && metric.role != Role::timing)) {
    throw InputError("--metric: " + metric.info.name + " is not a numeric output or a timing");
  }
  return metric;
}

analysis::Sample sample_of(const Table& table, const Column& column, const Rows& rows) {
  // A trial that stopped at its limit would also have taken longer.
  const auto headline = std::ranges::find(table.columns, Role::output, &Column::role);
  const std::string& flag_name =
      (column.role == Role::timing && headline != table.columns.end() ? *headline : column)
          .info.censored_unless;
  const Column* flag = flag_name.empty() ? nullptr : table.find(flag_name);
  analysis::Sample sample;
  for (const std::size_t row : rows) {
    if (!column.is_missing(row))
      sample.push_back({column.number(row), flag != nullptr && flag->number(row) == 0});
  }
  return sample;
}

std::string cell_text(const Column& column, std::size_t row) {
  if (column.is_missing(row)) return "-";
  if (column.is_numeric()) {
    const std::string text = to_text(column.at(row));
    return text.ends_with(".0") ? text.substr(0, text.size() - 2) : text;
  }
  const std::string& text = column.text(row);
  return needs_number(text) ? numbered(text, column.code(row) + 1)
                            : shortened_path(text, longest_cell);
}

std::string setting_text(const Columns& columns, std::size_t row) {
  std::string text;
  for (const Column* column : columns) {
    if (column->is_missing(row)) continue;
    text += (text.empty() ? "" : ", ") + column->info.name + " = " + cell_text(*column, row);
  }
  return text;
}

}  // namespace ochre
