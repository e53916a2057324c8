#include "harness/run/publish.hpp"

#include <algorithm>

#include "harness/store/result_writer.hpp"

namespace ochre {
namespace {

ScalarType type_of(const Value& value) {
  if (value.is<bool>()) return ScalarType::boolean;
  if (value.is<std::int64_t>()) return ScalarType::integer;
  return value.is<double>() ? ScalarType::real : ScalarType::text;
}

/// Numeric if every value in the whole plan is, so that all shards agree; otherwise text.
Column parameter_column(const Plan& plan, std::size_t slot,
                        const std::vector<std::size_t>& numbers) {
  const ParameterInfo& info = plan.parameters()[slot];
  std::optional<ScalarType> type;
  for (std::size_t setting = 0; setting < plan.settings(); ++setting) {
    const Value& value = plan.choice(setting, slot).value;
    if (!value.is_missing())
      type = !type || type == type_of(value) ? type_of(value) : ScalarType::text;
  }
  Column column(
      {info.name, info.meaning, info.unit, "", type.value_or(type_of(info.default_value))},
      Role::parameter);
  column.is_sample = info.is_sample;
  const Value* previous = nullptr;
  Value cell;
  for (const std::size_t number : numbers) {
    const Value& value = plan.choice(number / plan.replicates(), slot).value;
    if (std::exchange(previous, &value) != &value)
      cell = column.is_numeric() ? value : to_text(value);
    column.push(cell);
  }
  return column;
}

Column own_column(const char* name, ScalarType type, const char* meaning) {
  const bool is_timing = type == ScalarType::real;
  return {{name, meaning, is_timing ? "s" : "", "", type},
          is_timing ? Role::timing : Role::bookkeeping};
}

/// Gathers rows of results into columns and array shapes.
class OutputGatherer {
 public:
  OutputGatherer(const Outputs& outputs, std::vector<bool> stored)
      : outputs_(outputs), stored_(std::move(stored)), rows_by_form_(outputs.arrays.size()) {
    for (const ScalarInfo& info : outputs.scalars) columns_.emplace_back(info, Role::output);
  }

  void add(const Results& results) {
    for (std::size_t slot = 0; slot < columns_.size(); ++slot)
      columns_[slot].push(results.scalars[slot]);
    for (std::size_t slot = 0; slot < stored_.size(); ++slot) {
      const std::optional<Array>& array = results.arrays[slot];
      if (stored_[slot] && array)
        rows_by_form_[slot][{array->shape, array->element()}].push_back(rows_);
    }
    ++rows_;
  }

  void move_into(Sheet& sheet) {
    std::move(columns_.begin(), columns_.end(), std::back_inserter(sheet.table.columns));
    sheet.arrays = outputs_.arrays;
    sheet.rows_by_form = std::move(rows_by_form_);
  }

 private:
  const Outputs& outputs_;
  std::vector<bool> stored_;
  std::vector<Column> columns_;
  std::vector<std::map<Form, Rows>> rows_by_form_;
  std::size_t rows_ = 0;
};

Sheet trial_sheet(const Plan& plan, const std::vector<std::size_t>& numbers, const Journal& journal,
                  const std::string& main_build) {
  Column trial = own_column("trial", ScalarType::integer, "place in the sweep");
  Column replicate = own_column("replicate", ScalarType::integer, "which repeat of its setting");
  Column status = own_column("status", ScalarType::text, "ok or failed");
  Column message = own_column("message", ScalarType::text, "why the trial failed");
  Column seconds = own_column("seconds", ScalarType::real, "time for the whole trial");
  Column kernel_seconds =
      own_column("kernel_seconds", ScalarType::real, "time for the orbit or field alone");
  Column identity =
      own_column("identity", ScalarType::integer, "hash of all that determines the results");
  Column build = own_column("build", ScalarType::text, "the build that computed the trial");
  bool builds_are_mixed = false;

  const Schema& schema = plan.experiment().schema;
  OutputGatherer outputs(schema.outputs, plan.config().stored);
  for (const std::size_t number : numbers) {
    const Record record = journal.read_outline(plan.identity(number));
    trial.push(number);
    replicate.push(number % plan.replicates());
    status.push(record.ok ? "ok" : "failed");
    message.push(record.message);
    seconds.push(record.seconds);
    kernel_seconds.push(record.kernel_seconds);
    identity.push(record.identity);
    build.push(record.build);
    builds_are_mixed = builds_are_mixed || record.build != main_build;
    outputs.add(record.results);
  }

  Sheet sheet;
  std::vector<Column>& columns = sheet.table.columns;
  columns.push_back(std::move(trial));
  for (std::size_t slot = 0; slot < plan.parameters().size(); ++slot)
    columns.push_back(parameter_column(plan, slot, numbers));
  columns.push_back(std::move(replicate));
  outputs.move_into(sheet);
  for (Column* column : {&status, &message, &seconds, &kernel_seconds, &identity})
    columns.push_back(std::move(*column));
  if (builds_are_mixed) columns.push_back(std::move(build));
  sheet.load_arrays = [&](std::size_t row) {
    return journal.read(plan.identity(numbers[row])).results.arrays;
  };
  sheet.table_tells_gaps = true;
  return sheet;
}

/// A series that any row sets is empty in the others.
void complete_series(const Outputs& declared, std::vector<Results>& rows) {
  for (std::size_t slot = 0; slot < declared.arrays.size(); ++slot) {
    const auto sets_it = [&](const Results& row) { return row.arrays[slot].has_value(); };
    if (declared.arrays[slot].is_large || std::ranges::none_of(rows, sets_it)) continue;
    for (Results& row : rows) {
      if (!sets_it(row)) row.arrays[slot] = Array::make(Element::real, {0});
    }
  }
}

std::optional<Sheet> summary_sheet(const Plan& plan, const Journal& journal) {
  std::vector<Results> rows =
      plan.reduce([&](std::size_t number) { return journal.read(plan.identity(number)); });
  if (rows.empty()) return std::nullopt;

  const Outputs& declared = plan.experiment().schema.summary;
  complete_series(declared, rows);
  OutputGatherer outputs(declared, std::vector<bool>(declared.arrays.size(), true));
  Sheet sheet;
  Column& numbers = sheet.table.columns.emplace_back(
      own_column("entry", ScalarType::integer, "row of the summary"));
  for (const Results& row : rows) {
    numbers.push(numbers.size());
    outputs.add(row);
  }
  outputs.move_into(sheet);
  sheet.load_arrays = [rows = std::move(rows)](std::size_t row) { return rows[row].arrays; };
  return sheet;
}

}  // namespace

void publish(const Plan& plan, const std::vector<std::size_t>& numbers, Journal& journal,
             const Header& header, const Path& path) {
  write_results(path, header, trial_sheet(plan, numbers, journal, header.text("build")),
                numbers.size() == plan.size() ? summary_sheet(plan, journal) : std::nullopt);
  journal.clear();
}

}  // namespace ochre
