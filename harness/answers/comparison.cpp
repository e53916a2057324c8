#include "harness/answers/comparison.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "analysis/statistics/location.hpp"
#include "harness/answers/where.hpp"
#include "harness/experiment/errors.hpp"

namespace ochre {
namespace {

using analysis::Block;
using analysis::Observation;
using analysis::Sample;

bool contains(const Columns& columns, const Column* column) {
  return std::find(columns.begin(), columns.end(), column) != columns.end();
}

/// One observation for each value pooled over, since its replicates are not independent.
template <class Summarise>
Sample pooled(const Table& table, const Column& metric, const Rows& rows, const Columns& over,
              Summarise summarise) {
  if (over.empty()) return sample_of(table, metric, rows);
  Sample sample;
  for (const Rows& unit : group_by(rows, over)) {
    if (Sample replicates = sample_of(table, metric, unit); !replicates.empty())
      sample.push_back(summarise(std::move(replicates)));
  }
  return sample;
}

Observation mean(const Sample& sample) {
  double sum = 0;
  for (const Observation& observation : sample) sum += observation.value;
  return {sum / static_cast<double>(sample.size()), analysis::count_censored(sample) > 0};
}

const Column& swept_parameter(const Table& table, const Columns& varying, const char* option,
                              const std::string& name) {
  const Column& column = table[name];
  if (contains(varying, &column)) return column;
  std::vector<std::string> names;
  for (const Column* other : varying) names.push_back(other->info.name);
  throw InputError(fmt::format(
      "{}: {} is not a parameter that varies in these trials; {}", option, name,
      names.empty() ? "none does" : fmt::format("choose from {}", fmt::join(names, ", "))));
}

/// Names before numbers, since methods are named; then the axis written last in the sweep.
const Column* main_axis(const Columns& axes) {
  const auto rank = [&](const Column* axis) {
    std::size_t changes = 0;
    for (std::size_t row = 1; row < axis->size(); ++row)
      changes += axis->code(row) != axis->code(row - 1) ? 1 : 0;
    return std::pair{!axis->is_numeric(), changes};
  };
  return axes.empty() ? nullptr : std::ranges::max(axes, {}, rank);
}

/// Gives each varying parameter its part, and drops the rows that lack the one compared.
Comparison frame(const Table& table, Rows& rows, const Question& question) {
  Comparison result{.metric = &metric_named(table, question.metric),
                    .confidence = question.confidence};
  const Columns varying = varying_parameters(table, rows);
  for (const std::string& name : question.over)
    result.over.push_back(&swept_parameter(table, varying, "--over", name));

  const Column* by = question.by ? &swept_parameter(table, varying, "--by", *question.by) : nullptr;
  if (contains(result.over, by)) throw InputError("--by and --over name the same parameter");
  if (by == nullptr) {
    for (const Column* column : varying) {
      if (column->is_sample && question.over.empty()) result.over.push_back(column);
    }
    Columns axes = sweep_axes(table, rows);
    std::erase_if(axes, [&](const Column* axis) { return contains(result.over, axis); });
    by = main_axis(axes);
  }
  if (by == nullptr) return result;

  result.by = {by};
  result.left_out = std::erase_if(rows, [&](std::size_t row) { return by->is_missing(row); });
  const std::vector<Rows> arms = group_by(rows, result.by);
  for (const Column* other : varying_parameters(table, rows)) {
    const auto follows = [&](const Column* leader) { return determines(*leader, *other, rows); };
    if (other == by || contains(result.over, other) ||
        std::any_of(result.over.begin(), result.over.end(), follows))
      continue;
    const bool some_arm_lacks_it = std::any_of(
        arms.begin(), arms.end(), [&](const Rows& arm) { return is_blank(*other, arm); });
    (some_arm_lacks_it || follows(by) ? result.by : result.apart).push_back(other);
  }
  return result;
}

/// Matches two arms' trials by replicate and pooled value.
std::vector<Block> paired(const Table& table, const Comparison& comparison, const Rows& candidate,
                          const Rows& baseline) {
  Rows both = baseline;
  both.insert(both.end(), candidate.begin(), candidate.end());
  std::erase_if(both, [&](std::size_t row) { return comparison.metric->is_missing(row); });
  const Columns replicate{&table["replicate"]};
  std::vector<Block> blocks;
  for (const Rows& unit : group_by(both, comparison.over)) {
    bool starts_block = true;
    for (const Rows& pair : group_by(unit, replicate)) {
      if (pair.size() != 2) continue;
      if (std::exchange(starts_block, comparison.over.empty())) blocks.emplace_back();
      const Sample values = sample_of(table, *comparison.metric, pair);
      blocks.back().baseline.push_back(values[0]);
      blocks.back().candidate.push_back(values[1]);
    }
  }
  return blocks;
}

Arm summarised(const Table& table, const Comparison& comparison, const Rows& rows) {
  const Column& metric = *comparison.metric;
  const Sample all = sample_of(table, metric, rows);
  return {rows.front(),
          rows.size(),
          rows.size() - all.size(),
          analysis::count_censored(all),
          analysis::median_estimate(observations(table, metric, rows, comparison.over),
                                    comparison.confidence),
          analysis::mean_estimate(pooled(table, metric, rows, comparison.over, mean),
                                  comparison.confidence)};
}

/// A row of the baseline: the first in the sweep, or the first with the value asked for.
std::size_t baseline_row(const Comparison& comparison, const Rows& rows,
                         const std::optional<Value>& wanted) {
  if (!wanted) return *std::min_element(rows.begin(), rows.end());
  if (comparison.by.empty()) throw InputError("--baseline: no parameter varies in these trials");
  const Column* by = comparison.by.front();
  std::vector<std::string> values;
  for (const Rows& arm : group_by(rows, {&by, 1})) {
    if (cell_equals(*by, arm.front(), *wanted)) return arm.front();
    if (values.size() < 20) values.push_back(cell_text(*by, arm.front()));
  }
  throw InputError(fmt::format("--baseline: {} is never {}; {}", by->info.name, to_text(*wanted),
                               suggestion(to_text(*wanted), values)));
}

}  // namespace

analysis::RankedSample observations(const Table& table, const Column& metric, const Rows& rows,
                                    const Columns& over) {
  return analysis::RankedSample(pooled(table, metric, rows, over, analysis::median));
}

Comparison compare(const Table& table, const Rows& all_rows, const Question& question) {
  Rows rows = all_rows;
  Comparison result = frame(table, rows, question);
  const bool is_positive = std::none_of(
      rows.begin(), rows.end(), [&](std::size_t row) { return result.metric->number(row) <= 0; });
  result.contrast = is_positive ? analysis::Contrast::ratio : analysis::Contrast::difference;

  const std::size_t model = baseline_row(result, rows, question.baseline);
  std::vector<std::vector<Rows>> arm_rows;
  for (const Rows& part : group_by(rows, result.apart)) {
    Stratum& stratum = result.strata.emplace_back();
    for (const Rows& arm : arm_rows.emplace_back(group_by(part, result.by))) {
      if (!stratum.baseline &&
          (result.by.empty() || result.by[0]->code(arm[0]) == result.by[0]->code(model)))
        stratum.baseline = stratum.arms.size();
      stratum.arms.push_back(summarised(table, result, arm));
    }
    if (!question.baseline && !stratum.baseline) stratum.baseline = 0;
    if (stratum.baseline) result.effects += stratum.arms.size() - 1;
  }

  const double each =
      1 - (1 - result.confidence) / static_cast<double>(std::max<std::size_t>(result.effects, 1));
  for (std::size_t s = 0; s < result.strata.size(); ++s) {
    Stratum& stratum = result.strata[s];
    for (std::size_t a = 0; stratum.baseline && a < stratum.arms.size(); ++a) {
      if (a == stratum.baseline) continue;
      const std::vector<Block> blocks =
          paired(table, result, arm_rows[s][a], arm_rows[s][*stratum.baseline]);
      Arm& arm = stratum.arms[a];
      arm.pairs = blocks.size();
      arm.effect_is_median = analysis::is_censored(blocks);
      arm.effect = analysis::paired_estimate(blocks, result.contrast, each);
    }
  }
  return result;
}

}  // namespace ochre
