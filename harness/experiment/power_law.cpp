#include "harness/experiment/power_law.hpp"

#include <algorithm>

#include "analysis/statistics/line_fit.hpp"
#include "analysis/statistics/sample.hpp"
#include "harness/experiment/trial_groups.hpp"
#include "kernels/portable_math.hpp"

namespace ochre {

std::vector<SizeSeries> size_series(const Schema& schema, const Ensemble& ensemble,
                                    const Parameter<Size>& size) {
  std::vector<SizeSeries> all;
  for (const TrialGroup& group : group_trials(schema, ensemble, size.slot)) {
    SizeSeries& series = all.emplace_back(SizeSeries{group.label, {}, {}});
    for (const std::size_t number : group.trials) {
      const double side = std::sqrt(static_cast<double>(ensemble.trial(number)[size].pixels()));
      const std::size_t place = std::ranges::find(series.sides, side) - series.sides.begin();
      if (place == series.sides.size()) {
        series.sides.push_back(side);
        series.trials_by_size.emplace_back();
      }
      series.trials_by_size[place].push_back(number);
    }
  }
  std::erase_if(all, [](const SizeSeries& series) { return series.sides.size() < 2; });
  return all;
}

PowerLaw fit_power_law(const SizeSeries& series, const Ensemble& ensemble,
                       const std::function<double(const Results&)>& value_of) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (std::size_t i = 0; i < series.sides.size(); ++i) {
    analysis::Sample sample;
    for (const std::size_t number : series.trials_by_size[i]) {
      const std::optional<Results> results = ensemble.results(number);
      if (const double value = results ? value_of(*results) : NAN; !std::isnan(value))
        sample.push_back({value, std::isinf(value)});
    }
    if (const analysis::Observation middle = analysis::median(sample);
        !middle.is_censored && middle.value > 0) {
      xs.push_back(portable::log(series.sides[i]));
      ys.push_back(portable::log(middle.value));
    }
  }
  return {analysis::fitted_slope(xs, ys), static_cast<int>(xs.size())};
}

}  // namespace ochre
