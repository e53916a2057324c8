#include "harness/formats/figure_files.hpp"

#include <fmt/core.h>

#include "harness/formats/csv.hpp"
#include "harness/run/process.hpp"

namespace ochre {
namespace {

std::string run_gnuplot(const std::string& script, const std::string& subject) {
  // Default settings, so that the user's own start-up file has no say.
  const ProcessResult result = run_process({"gnuplot", "--default-settings"}, script);
  if (!result.succeeded || result.out.empty()) {
    throw std::runtime_error(fmt::format("gnuplot could not draw {}: {}", subject, result.err));
  }
  return result.out;
}

}  // namespace

std::string draw(const analysis::Figure& figure, analysis::FigureFormat format) {
  return run_gnuplot(analysis::gnuplot_script(figure, format), "the figure " + figure.name);
}

std::string draw(const std::vector<analysis::Tile>& tiles, analysis::FigureFormat format) {
  return run_gnuplot(analysis::gnuplot_script(tiles, format), "the sheet");
}

std::string figure_csv(const analysis::Figure& figure) {
  const auto cell = [](double number) {
    return std::isnan(number) ? "" : fmt::format("{}", number);
  };
  const auto label = [&](const std::string& drawn) {
    return csv_cell(figure.full_labels.contains(drawn) ? figure.full_labels.at(drawn) : drawn);
  };
  const bool has_traces = !figure.traces_label.empty();
  const bool has_settings = figure.form == analysis::Figure::Form::points;
  std::string text = fmt::format(
      "{}{}{},{},low,high,is_lower_bound\n", has_traces ? csv_cell(figure.traces_label) + ',' : "",
      has_settings ? "setting," : "", csv_cell(figure.x.label), csv_cell(figure.value.label));
  for (const analysis::Figure::Trace& trace : figure.traces) {
    for (const auto& [x, estimate, setting] : trace.marks) {
      text += fmt::format("{}{}{},{},{},{},{}\n", has_traces ? label(trace.label) + ',' : "",
                          has_settings ? csv_cell(setting) + ',' : "",
                          figure.x.categories.empty()
                              ? cell(x)
                              : label(figure.x.categories[static_cast<std::size_t>(x)]),
                          cell(estimate.value), cell(estimate.low), cell(estimate.high),
                          estimate.bound != analysis::Bound::exact);
    }
  }
  return text;
}

}  // namespace ochre
