#include "harness/formats/figure_files.hpp"

#include <fmt/core.h>

#include "harness/formats/csv.hpp"
#include "harness/run/process.hpp"

namespace ochre {

std::string draw(const analysis::Figure& figure, analysis::FigureFormat format) {
  // Default settings, so that the user's own start-up file has no say.
  const ProcessResult result =
      run_process({"gnuplot", "--default-settings"}, analysis::gnuplot_script(figure, format));
  if (!result.succeeded || result.out.empty()) {
    throw std::runtime_error(
        fmt::format("gnuplot could not draw the figure {}: {}", figure.name, result.err));
  }
  return result.out;
}

std::string figure_csv(const analysis::Figure& figure) {
  const auto cell = [](double number) {
    return std::isnan(number) ? "" : fmt::format("{}", number);
  };
  const bool has_traces = !figure.traces_label.empty();
  std::string text = fmt::format("{}{},{},low,high,is_lower_bound\n",
                                 has_traces ? csv_cell(figure.traces_label) + ',' : "",
                                 csv_cell(figure.x.label), csv_cell(figure.value.label));
  for (const analysis::Figure::Trace& trace : figure.traces) {
    for (const auto& [x, estimate] : trace.marks) {
      text += fmt::format("{}{},{},{},{},{}\n", has_traces ? csv_cell(trace.label) + ',' : "",
                          figure.x.categories.empty()
                              ? cell(x)
                              : csv_cell(figure.x.categories[static_cast<std::size_t>(x)]),
                          cell(estimate.value), cell(estimate.low), cell(estimate.high),
                          estimate.bound != analysis::Bound::exact);
    }
  }
  return text;
}

}  // namespace ochre
