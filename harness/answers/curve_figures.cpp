#include "harness/answers/curve_figures.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "harness/answers/plotting.hpp"

namespace ochre {
namespace {

using analysis::Figure;

constexpr std::size_t most_curves_in_trace = 500;
constexpr int positions_in_trace = 100;

struct Curve {
  Buffer<double> xs;  ///< In order.
  Buffer<double> ys;

  double at(double x) const {
    const std::size_t after = std::upper_bound(xs.begin(), xs.end(), x) - xs.begin();
    if (after == 0 || after == xs.size()) return after == 0 ? ys.front() : ys.back();
    return std::lerp(ys[after - 1], ys[after], (x - xs[after - 1]) / (xs[after] - xs[after - 1]));
  }
};

Buffer<double> series(const ResultFile& file, const std::string& name, std::size_t row) {
  std::optional<Array> array = file.array(name, row);
  return array && array->element() == Element::real
             ? std::get<Buffer<double>>(std::move(array->values))
             : Buffer<double>();
}

/// With samples pooled, one replicate of each, so that the curves are independent.
std::vector<Curve> curves_of(const ResultFile& file, Rows rows, const FigureInfo& info,
                             const Columns& pooled) {
  if (const std::vector<Rows> units = group_by(rows, pooled); units.size() > 1) {
    rows.clear();
    for (const Rows& unit : units) rows.push_back(unit.front());
  }
  rows.resize(std::min(rows.size(), most_curves_in_trace));
  std::sort(rows.begin(), rows.end());
  std::vector<Curve> curves;
  for (const std::size_t row : rows) {
    Curve curve{series(file, info.x, row), series(file, info.y, row)};
    if (!curve.xs.empty() && curve.xs.front() > curve.xs.back()) {
      std::ranges::reverse(curve.xs);
      std::ranges::reverse(curve.ys);
    }
    const auto is_finite = [](double number) { return std::isfinite(number); };
    if (std::ranges::all_of(curve.xs, is_finite) && std::ranges::all_of(curve.ys, is_finite) &&
        !curve.xs.empty() && curve.xs.size() == curve.ys.size())
      curves.push_back(std::move(curve));
  }
  return curves;
}

std::vector<Figure::Mark> marks_of(const std::vector<Curve>& curves, bool is_log) {
  analysis::Sample starts;
  analysis::Sample ends;
  for (const Curve& curve : curves) {
    starts.push_back({curve.xs.front()});
    ends.push_back({curve.xs.back()});
  }
  const double from = analysis::median(starts).value;
  const double to = analysis::median(ends).value;
  std::vector<Figure::Mark> marks;
  for (int i = 0; !curves.empty() && i < (from < to ? positions_in_trace : 1); ++i) {
    const double t = i / (positions_in_trace - 1.0);
    const double x = is_log ? from * std::pow(to / from, t) : std::lerp(from, to, t);
    analysis::Sample sample;
    for (const Curve& curve : curves) sample.push_back({curve.at(x)});
    marks.push_back({x, plotted(analysis::RankedSample(std::move(sample)))});
  }
  return marks;
}

Figure curve_figure(const ResultFile& file, const Rows& rows, const FigureInfo& info,
                    const std::string& y_label) {
  const PlotAxes axes(file.trials(), rows);
  Figure figure{.name = info.name,
                .caption = fmt::format("{} against {}. {}", y_label, info.x_label,
                                       spread_caption(axes.pooled)),
                .x = {info.x_label},
                .value = {y_label}};
  const Columns named = with_followers(file.trials(), rows, axes.shown);
  figure.traces_label = axis_label(named);
  std::vector<Rows> settings = group_by(rows, axes.shown);
  keep_first(settings, most_traces, "settings", figure.caption);

  std::vector<std::vector<Curve>> bundles;
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Rows& setting : settings) {
    if (const std::vector<Curve>& curves =
            bundles.emplace_back(curves_of(file, setting, info, axes.pooled));
        !curves.empty()) {
      xs.insert(xs.end(), curves[0].xs.begin(), curves[0].xs.end());
      ys.insert(ys.end(), curves[0].ys.begin(), curves[0].ys.end());
    }
  }
  figure.x.is_log = suits_log_axis(xs);
  // What matters in a falling curve is its small end; in a rising one, its approach to the top.
  figure.value.is_log =
      !ys.empty() && 4 * ys.back() < ys.front() && *std::min_element(ys.begin(), ys.end()) > 0;

  for (std::size_t i = 0; i < settings.size(); ++i) {
    Figure::Trace trace{level_label(named, settings[i][0], figure),
                        marks_of(bundles[i], figure.x.is_log)};
    if (!trace.marks.empty()) figure.traces.push_back(std::move(trace));
  }
  if (std::any_of(bundles.begin(), bundles.end(),
                  [](const auto& curves) { return curves.size() == most_curves_in_trace; })) {
    figure.caption += fmt::format(" Each trace uses its first {} trials.", most_curves_in_trace);
  }
  return figure;
}

}  // namespace

std::vector<Figure> curve_figures(const ResultFile& file, const Rows& rows,
                                  const FigureInfo& info) {
  const Column* namer = file.trials().find(info.y_named_by);
  if (namer == nullptr) return {curve_figure(file, rows, info, info.y_label)};
  std::vector<Figure> figures;
  for (const Rows& part : group_by(rows, {&namer, 1}))
    figures.push_back(curve_figure(file, part, info, cell_text(*namer, part[0])));
  return figures;
}

}  // namespace ochre
