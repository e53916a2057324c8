#include "harness/answers/figures.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "harness/answers/curve_figures.hpp"
#include "harness/answers/sweep_figures.hpp"

namespace ochre {
namespace {

bool is_blank(const analysis::Figure& figure) {
  return std::none_of(figure.traces.begin(), figure.traces.end(), [](const auto& trace) {
    return std::any_of(trace.marks.begin(), trace.marks.end(),
                       [](const auto& mark) { return std::isfinite(mark.value.value); });
  });
}

}  // namespace

std::vector<analysis::Figure> figures_of(const ResultFile& file, const Rows& rows,
                                         const Column& metric, const Experiments& experiments) {
  std::vector<analysis::Figure> figures = sweep_figures(file.trials(), rows, metric);
  for (const auto& experiment : experiments) {
    if (experiment->about.name != file.header().text("experiment")) continue;
    for (const FigureInfo& info : experiment->schema.figures) {
      const Column* scalar = file.trials().find(info.y);
      if (scalar == &metric) continue;
      std::ranges::move(scalar != nullptr ? sweep_figures(file.trials(), rows, *scalar)
                                          : curve_figures(file, rows, info),
                        std::back_inserter(figures));
    }
  }
  std::erase_if(figures, is_blank);
  std::map<std::string, int> uses;
  for (analysis::Figure& figure : figures) {
    if (const int use = ++uses[figure.name]; use > 1) figure.name += fmt::format("-{}", use);
  }
  return figures;
}

}  // namespace ochre
