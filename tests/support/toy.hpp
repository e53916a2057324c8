// An experiment with results that are easy to predict. It batches, reduces, and fails on request.
#pragma once

#include <atomic>
#include <map>

#include "harness/experiment/experiment.hpp"

namespace ochre {

struct Toy final : Experiment {
  Toy() : Experiment({"toy", "Squares a number", 1}) {}

  static inline std::atomic<int> runs;
  static inline std::atomic<int> batches;

  Parameter<std::string> method{
      schema, {.name = "method", .default_value = "plain"}, one_of({"plain", "scaled", "offset"})};
  Parameter<double> scale{schema,
                          {.name = "scale", .default_value = 2, .only_for = {"method", {"scaled"}}},
                          real_number(-1e9, 1e9)};
  Parameter<std::int64_t> n{schema, {.name = "n", .default_value = 3}, whole_number(0, 1'000'000)};
  Parameter<Size> size{schema, {.name = "size", .default_value = 2}, grid_size()};
  Parameter<std::int64_t> fail_at{
      schema, {.name = "fail_at", .default_value = -1}, whole_number(-1, 1000)};
  Parameter<double> limit{schema, {.name = "limit", .default_value = 1e9}, real_number(0, 1e9)};

  Scalar<double> square{schema.outputs, {.name = "square", .censored_unless = "exact"}};
  Scalar<bool> exact{schema.outputs, {"exact"}};
  Scalar<double> noise{schema.outputs, {"noise"}};
  Series ramp{schema.outputs, {.name = "ramp", .axes = {"step"}}};
  Field<std::uint64_t> picture{schema.outputs, {"picture"}};

  Scalar<std::string> group{schema.summary, {"method"}};
  Scalar<double> total{schema.summary, {"total"}};
  Field<double> total_picture{schema.summary, {"total_picture"}};

  Cost cost(const Trial& trial, int /*threads*/) const override {
    const double bytes = 8.0 * static_cast<double>(trial[size].pixels());
    return {bytes, trial.keeps(picture) ? bytes : 0};
  }

  void check(const Trial& trial) const override {
    if (trial.has(scale) && trial[scale] == 0)
      throw ParameterError(scale.name, "nothing would be left");
  }

  void run(const Trial& trial, Results& results) const override {
    ++runs;
    if (trial[n] == trial[fail_at]) throw std::runtime_error("unlucky number");
    const auto x = static_cast<double>(trial[n]);
    const double value =
        x * x * (trial.has(scale) ? trial[scale] : 1) + (trial[method] == "offset" ? 1 : 0);
    results.set(square, std::min(value, trial[limit]));
    results.set(exact, value <= trial[limit]);
    results.set(noise, trial.stream("noise").uniform(0));
    std::vector<double> steps;
    steps.reserve(trial[n] % 5);
    for (std::int64_t i = 0; i < trial[n] % 5; ++i) steps.push_back(x + static_cast<double>(i));
    results.set(ramp, steps);
    Raster<std::uint64_t> counts(trial[size]);
    for (std::size_t i = 0; i < counts.values.size(); ++i) counts.values[i] = i * trial[n];
    results.set(picture, std::move(counts));
  }

  std::size_t batch_size(const Trial& /*trial*/) const override { return 4; }

  void run_batch(std::span<const Trial> trials, std::span<Results> results) const override {
    ++batches;
    Experiment::run_batch(trials, results);
  }

  std::vector<Results> reduce(const Ensemble& ensemble) const override {
    std::map<std::string, double> totals;
    for (std::size_t i = 0; i < ensemble.size; ++i) {
      if (const auto results = ensemble.results(i))
        totals[ensemble.trial(i)[method]] += (*results)[square].as<double>();
    }
    std::vector<Results> rows;
    for (const auto& [name, sum] : totals) {
      Results& row = rows.emplace_back(schema.summary);
      row.set(group, name);
      row.set(total, sum);
      row.set(total_picture, Raster<double>({2, 1}, sum));
    }
    return rows;
  }
};

}  // namespace ochre
