#include "harness/answers/plotting.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "analysis/statistics/location.hpp"
#include "harness/answers/comparison.hpp"
#include "harness/formats/text_table.hpp"

namespace ochre {
namespace {

constexpr double confidence = 0.95;

analysis::Estimate plotted_median(const analysis::RankedSample& sample) {
  analysis::Estimate estimate = analysis::median_estimate(sample, confidence);
  if (!estimate.has_interval() && sample.size() > 1) {
    estimate.low = sample.quantile(0).value;
    estimate.high = sample.quantile(1).is_censored ? HUGE_VAL : sample.quantile(1).value;
  }
  return estimate;
}

}  // namespace

PlotAxes::PlotAxes(const Table& table, const Rows& rows) {
  for (const Column* axis : sweep_axes(table, rows))
    (axis->is_sample ? pooled : shown).push_back(axis);
}

analysis::Estimate plotted(analysis::Sample sample, bool is_mean) {
  return is_mean ? analysis::mean_estimate(sample, confidence)
                 : plotted_median(analysis::RankedSample(std::move(sample)));
}

analysis::Estimate plotted(const Table& table, const Column& column, const Rows& rows,
                           const Columns& pooled, bool is_mean) {
  return is_mean ? plotted(mean_observations(table, column, rows, pooled), true)
                 : plotted_median(observations(table, column, rows, pooled));
}

std::string spread_caption(const Columns& pooled, bool is_mean) {
  const std::string unit = pooled.empty() ? "replicates" : pooled.front()->info.name;
  if (is_mean) return fmt::format("Means over {}, with 95% t intervals.", unit);
  return fmt::format(
      "Medians over {}, with 95% intervals, or the whole range where there are under 6.", unit);
}

void make_logarithmic(analysis::Figure& figure) {
  figure.x.is_log = figure.x.categories.empty();
  figure.value.is_log = true;
  const auto is_off_scale = [&](const analysis::Figure::Mark& mark) {
    return mark.value.value <= 0 || (figure.x.is_log && mark.x <= 0);
  };
  bool any_off_scale = false;
  for (analysis::Figure::Trace& trace : figure.traces) {
    for (analysis::Figure::Mark& mark : trace.marks) {
      if (!is_off_scale(mark)) continue;
      mark.value = {};
      any_off_scale = true;
    }
    // A heat map keeps its empty cells.
    if (figure.form != analysis::Figure::Form::heat_map)
      std::erase_if(trace.marks, [](const auto& mark) { return std::isnan(mark.value.value); });
  }
  std::erase_if(figure.traces, [](const auto& trace) { return trace.marks.empty(); });
  if (any_off_scale) figure.caption += " Values that are not positive are left out.";
}

Columns with_followers(const Table& table, const Rows& rows, const Columns& axes) {
  Columns all = axes;
  for (const Column* other : varying_parameters(table, rows)) {
    const auto leads = [&](const Column* axis) { return determines(*axis, *other, rows); };
    if (std::ranges::count(axes, other) == 0 && std::ranges::any_of(axes, leads))
      all.push_back(other);
  }
  return all;
}

std::string axis_label(const Columns& columns) {
  if (columns.size() == 1 && !columns[0]->info.unit.empty())
    return fmt::format("{} ({})", columns[0]->info.name, columns[0]->info.unit);
  std::string label;
  for (const Column* column : columns) label += (label.empty() ? "" : ", ") + column->info.name;
  return label;
}

std::string level_label(const Columns& columns, std::size_t row, analysis::Figure& figure) {
  constexpr std::size_t longest = 26;
  std::string label;
  std::string full;
  for (const Column* column : columns) {
    const std::string value = column->is_numeric() || column->is_missing(row)
                                  ? cell_text(*column, row)
                                  : column->text(row);
    std::string part = shortened_path(value, longest);
    if (value.size() > longest && value[0] == '[') {
      part = fmt::format("{} #{}", column->info.name, column->code(row) + 1);
      const std::string key = fmt::format(" {} is {}.", part, shortened(value, 200));
      if (figure.caption.find(key) == std::string::npos) figure.caption += key;
    }
    if (!column->is_missing(row) || column == columns.front())
      label += (label.empty() ? "" : ", ") + part;
    full += (full.empty() ? "" : ", ") + value;
  }
  if (label != full) figure.full_labels[label] = full;
  return label;
}

bool suits_log_axis(std::vector<double> positions) {
  std::erase_if(positions, [](double position) { return !std::isfinite(position); });
  std::sort(positions.begin(), positions.end());
  if (positions.empty() || positions.front() <= 0 || positions.back() < 4 * positions.front())
    return false;
  const double middle = positions[(positions.size() - 1) / 2];
  const double on_linear = (middle - positions.front()) / (positions.back() - positions.front());
  const double on_log =
      std::log(middle / positions.front()) / std::log(positions.back() / positions.front());
  return std::abs(on_log - 0.5) <= std::abs(on_linear - 0.5);
}

std::string left_out_caption(std::size_t drawn, std::size_t all, const char* what) {
  return fmt::format(" Only the first {} of {} {} are drawn; --where chooses others.", drawn, all,
                     what);
}

}  // namespace ochre
