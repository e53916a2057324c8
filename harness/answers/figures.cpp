#include "harness/answers/figures.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "harness/answers/curve_figures.hpp"
#include "harness/answers/plotting.hpp"
#include "harness/answers/scatter_figures.hpp"
#include "harness/answers/sweep_figures.hpp"

namespace ochre {
namespace {

bool shows_nothing(const analysis::Figure& figure) {
  return std::none_of(figure.traces.begin(), figure.traces.end(), [](const auto& trace) {
    return std::any_of(trace.marks.begin(), trace.marks.end(),
                       [](const auto& mark) { return std::isfinite(mark.value.value); });
  });
}

std::vector<analysis::Figure> figures_for(const ResultFile& file, const Rows& rows,
                                          const FigureInfo& info) {
  const Table& trials = file.trials();
  const Column* scalar = trials.find(info.y);
  std::vector<analysis::Figure> figures = scalar == nullptr ? curve_figures(file, rows, info)
                                          : trials.find(info.x) != nullptr
                                              ? scatter_figures(trials, rows, info)
                                              : sweep_figures(trials, rows, *scalar, info.is_mean);
  if (info.is_log) std::ranges::for_each(figures, make_logarithmic);
  return figures;
}

}  // namespace

std::vector<analysis::Figure> figures_of(const ResultFile& file, const Rows& rows,
                                         const Column& metric, const Experiments& experiments) {
  std::vector<FigureInfo> wanted{{metric.info.name}};
  for (const auto& experiment : experiments) {
    if (experiment->about.name != file.header().text("experiment")) continue;
    for (const FigureInfo& info : experiment->schema.figures) {
      const bool is_of_metric = info.y == metric.info.name && info.x.empty();
      (is_of_metric ? wanted.front() : wanted.emplace_back()) = info;
    }
  }
  std::vector<analysis::Figure> figures;
  for (const FigureInfo& info : wanted)
    std::ranges::move(figures_for(file, rows, info), std::back_inserter(figures));
  std::erase_if(figures, shows_nothing);
  std::map<std::string, int> uses;
  for (analysis::Figure& figure : figures) {
    if (const int use = ++uses[figure.name]; use > 1) figure.name += fmt::format("-{}", use);
  }
  return figures;
}

}  // namespace ochre
