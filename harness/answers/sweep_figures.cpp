#include "harness/answers/sweep_figures.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "harness/answers/comparison.hpp"
#include "harness/answers/plotting.hpp"

namespace ochre {
namespace {

using analysis::Figure;

constexpr std::size_t most_categories = 40;
constexpr std::size_t most_positions = 256;

/// An axis's values in drawing order: numbers rise, and names keep the order of the rows. Too many
/// numbers are merged with their neighbours, and too many names are cut off.
struct Levels {
  Levels(const Column& axis, const Rows& rows, std::string& caption)
      : column(&axis), groups(group_by(rows, {&column, 1})) {
    std::erase_if(groups, [&](const Rows& group) { return axis.is_missing(group[0]); });
    if (!axis.is_numeric()) {
      keep_first(groups, most_categories, "values", caption);
      for (const Rows& group : groups)
        add(static_cast<double>(positions.size()), cell_text(axis, group[0]), group);
      return;
    }
    std::sort(groups.begin(), groups.end(),
              [&](const Rows& p, const Rows& q) { return axis.number(p[0]) < axis.number(q[0]); });
    const std::size_t run = (groups.size() + most_positions - 1) / most_positions;
    if (run > 1)
      caption += fmt::format(" Each {} neighbouring values of {} are pooled.", run, axis.info.name);
    std::vector<Rows> merged;
    for (std::size_t first = 0; first < groups.size(); first += run) {
      const std::span<const Rows> part =
          std::span(groups).subspan(first, std::min(run, groups.size() - first));
      Rows& all = merged.emplace_back();
      for (const Rows& group : part) all.insert(all.end(), group.begin(), group.end());
      const double middle = axis.number(part[part.size() / 2][0]);
      add(middle, fmt::format("{:.{}g}", middle, axis.info.type == ScalarType::real ? 4 : 10), all);
    }
    groups = std::move(merged);
  }

  /// These rows, split by level.
  std::vector<Rows> split(const Rows& rows) const {
    std::vector<Rows> parts(groups.size());
    for (const std::size_t row : rows) {
      if (const auto found = level_of_.find(column->code(row)); found != level_of_.end())
        parts[found->second].push_back(row);
    }
    return parts;
  }

  const Column* column;
  std::vector<Rows> groups;
  std::vector<double> positions;
  std::vector<std::string> labels;

 private:
  void add(double position, std::string label, const Rows& rows) {
    for (const std::size_t row : rows) level_of_[column->code(row)] = positions.size();
    positions.push_back(position);
    labels.push_back(std::move(label));
  }

  std::unordered_map<std::int64_t, std::size_t> level_of_;
};

class Plotter {
 public:
  Plotter(const Table& table, const Column& metric, const Columns& pooled)
      : table_(table), metric_(metric), pooled_(pooled) {}

  /// `context` names the panel.
  void plot(const Rows& rows, const Columns& axes, const std::string& context) {
    context_ = context;
    if (axes.empty()) return distribution(rows);
    std::string remarks;
    const Levels x(*axes[0], rows, remarks);
    if (axes.size() == 1) return against(x, {"", {rows}, {""}}, remarks);
    const Levels y(*axes[1], rows, remarks);
    const Split split{axis_label(*y.column), y.groups, y.labels};
    if (y.groups.size() <= (x.column->is_numeric() ? most_traces : 4)) against(x, split, remarks);
    heat_map(x, split, remarks);
  }

  std::vector<Figure> figures;

 private:
  struct Split {
    std::string label;
    std::vector<Rows> groups;
    std::vector<std::string> labels;
  };

  Figure& start(const std::string& suffix, const std::string& subject, Figure::Form form) {
    return figures.emplace_back(Figure{
        .name = metric_.info.name + suffix,
        .caption = fmt::format("{}{}{}. ", subject, context_.empty() ? "" : ", with ", context_),
        .form = form,
        .value = {axis_label(metric_)}});
  }

  void add_traces(Figure& figure, const Levels& x, const Split& split) const {
    const bool is_map = figure.form == Figure::Form::heat_map;
    figure.x.label = axis_label(*x.column);
    if (figure.form != Figure::Form::lines) figure.x.categories = x.labels;
    figure.traces_label = split.label;
    std::vector<double> values;
    bool any_bound = false;
    for (std::size_t i = 0; i < split.groups.size(); ++i) {
      Figure::Trace trace{split.labels[i]};
      const std::vector<Rows> cells = x.split(split.groups[i]);
      for (std::size_t j = 0; j < cells.size(); ++j) {
        const analysis::Estimate estimate =
            plotted(observations(table_, metric_, cells[j], pooled_));
        if (is_map || !std::isnan(estimate.value))
          trace.marks.push_back({is_map ? static_cast<double>(j) : x.positions[j], estimate});
        values.push_back(estimate.value);
        any_bound = any_bound || estimate.bound != analysis::Bound::exact;
      }
      if (!trace.marks.empty()) figure.traces.push_back(std::move(trace));
    }
    figure.value.is_log = suits_log_axis(values);
    if (any_bound) figure.caption += " Censored values are lower bounds, drawn as open triangles.";
  }

  void against(const Levels& x, const Split& split, const std::string& remarks) {
    const bool is_line = x.column->is_numeric();
    Figure& figure =
        start("",
              fmt::format("{} {} {}", metric_.info.name, is_line ? "against" : "for each value of",
                          x.column->info.name),
              is_line ? Figure::Form::lines : Figure::Form::dots);
    figure.caption += spread_caption(pooled_) + remarks;
    figure.x.is_log = is_line && x.positions.size() > 2 && suits_log_axis(x.positions);
    add_traces(figure, x, split);
  }

  void heat_map(const Levels& x, const Split& split, const std::string& remarks) {
    Figure& figure =
        start("-map",
              fmt::format("{} over {} and {}", metric_.info.name, x.column->info.name, split.label),
              Figure::Form::heat_map);
    figure.caption += "Colours are medians." + remarks;
    add_traces(figure, x, split);
  }

  /// The empirical distribution function, which for one censoring limit is Kaplan and Meier's.
  void distribution(const Rows& rows) {
    const analysis::RankedSample sample = observations(table_, metric_, rows, pooled_);
    if (sample.size() < 2 || sample.quantile(0) == sample.quantile(1)) return;
    Figure& figure = start("", "The distribution of " + metric_.info.name, Figure::Form::lines);
    figure.caption +=
        "The band holds the whole true curve with 95% confidence. The curve ends where censoring "
        "begins.";
    figure.x = figure.value;
    figure.value = {fmt::format("share of {} at or below",
                                pooled_.empty() ? "trials" : pooled_.front()->info.name)};
    const auto count = static_cast<double>(sample.size());
    const double margin =
        std::sqrt(std::log(2 / 0.05) / (2 * count));  // Dvoretzky, Kiefer and Wolfowitz.
    const std::size_t steps = std::min(sample.size(), most_positions);
    std::vector<double> positions;
    Figure::Trace& trace = figure.traces.emplace_back();
    for (std::size_t step = 0; step < steps; ++step) {
      const std::size_t rank = step * (sample.size() - 1) / (steps - 1);
      const analysis::Observation value = sample.at(static_cast<double>(rank));
      if (value.is_censored) break;
      positions.push_back(value.value);
      for (const std::size_t below : {rank, rank + 1}) {
        const double share = static_cast<double>(below) / count;
        trace.marks.push_back(
            {value.value, {share, std::max(share - margin, 0.0), std::min(share + margin, 1.0)}});
      }
    }
    figure.x.is_log = suits_log_axis(positions);
  }

  const Table& table_;
  const Column& metric_;
  const Columns& pooled_;
  std::string context_;
};

}  // namespace

std::vector<Figure> sweep_figures(const Table& table, const Rows& rows, const Column& metric) {
  const PlotAxes axes(table, rows);
  // The two richest axes are drawn, numbers first. The rest make panels, as does one that some rows
  // lack.
  Columns drawn = axes.shown;
  const auto richness = [&](const Column* axis) {
    const bool is_everywhere = std::none_of(rows.begin(), rows.end(),
                                            [&](std::size_t row) { return axis->is_missing(row); });
    return std::pair{is_everywhere, group_by(rows, {&axis, 1}).size()};
  };
  std::stable_sort(drawn.begin(), drawn.end(),
                   [&](auto* p, auto* q) { return richness(p) > richness(q); });
  const auto first_panel =
      std::find_if(drawn.begin(), drawn.begin() + std::min<std::ptrdiff_t>(2, std::ssize(drawn)),
                   [&](const Column* axis) { return !richness(axis).first; });
  const Columns panel_axes(first_panel, drawn.end());
  drawn.erase(first_panel, drawn.end());
  std::stable_partition(drawn.begin(), drawn.end(), std::mem_fn(&Column::is_numeric));

  std::string remark;
  std::vector<Rows> panels = group_by(rows, panel_axes);
  keep_first(panels, most_panels, "such figures", remark);
  Plotter plotter(table, metric, axes.pooled);
  for (const Rows& panel : panels) plotter.plot(panel, drawn, setting_text(panel_axes, panel[0]));
  if (!plotter.figures.empty()) plotter.figures.back().caption += remark;
  return std::move(plotter.figures);
}

}  // namespace ochre
