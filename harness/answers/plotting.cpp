#include "harness/answers/plotting.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "analysis/statistics/location.hpp"

namespace ochre {

PlotAxes::PlotAxes(const Table& table, const Rows& rows) {
  for (const Column* axis : sweep_axes(table, rows))
    (axis->is_sample ? pooled : shown).push_back(axis);
}

analysis::Estimate plotted(const analysis::RankedSample& sample) {
  analysis::Estimate estimate = analysis::median_estimate(sample, 0.95);
  if (!estimate.has_interval() && sample.size() > 1) {
    estimate.low = sample.quantile(0).value;
    estimate.high = sample.quantile(1).is_censored ? HUGE_VAL : sample.quantile(1).value;
  }
  return estimate;
}

std::string spread_caption(const Columns& pooled) {
  return fmt::format(
      "Medians over {}, with 95% intervals, or the whole range where there are under 6.",
      pooled.empty() ? "replicates" : pooled.front()->info.name);
}

std::string axis_label(const Column& column) {
  return column.info.unit.empty() ? column.info.name
                                  : fmt::format("{} ({})", column.info.name, column.info.unit);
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

void keep_first(std::vector<Rows>& groups, std::size_t limit, const char* what,
                std::string& caption) {
  if (groups.size() <= limit) return;
  caption += fmt::format(" Only the first {} of {} {} are drawn; --where chooses others.", limit,
                         groups.size(), what);
  groups.resize(limit);
}

}  // namespace ochre
