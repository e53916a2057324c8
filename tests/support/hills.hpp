// An experiment whose heights, curves and summary arrays are simple formulas.
#pragma once

#include <cmath>

#include "harness/experiment/experiment.hpp"
#include "tests/support/workspace.hpp"

namespace ochre {

struct Hills final : Experiment {
  explicit Hills(double tolerance = 0, int version = 1)
      : Experiment({"hills", "Makes slopes", version, tolerance}) {}

  /// Added to one value of each kind of output, as another CPU's rounding would be.
  struct Errors {
    double scalar = 0;
    double series = 0;
    float field = 0;
    double summary = 0;
  };
  Errors errors;

  /// 0 for a surface.
  Parameter<std::int64_t> rows{schema, {.name = "rows", .default_value = 0}, whole_number(0, 4)};
  Parameter<std::int64_t> n{schema, {.name = "n", .default_value = 4}, whole_number(1, 1 << 21)};
  Parameter<std::string> method{
      schema, {.name = "method", .default_value = "fine"}, one_of({"fine", "coarse", "rough"})};
  Parameter<std::int64_t> terms{
      schema,
      {.name = "terms", .default_value = 1, .only_for = {"method", {"rough"}}},
      whole_number(1, 9)};

  Scalar<double> error{schema.outputs, {"error"}};
  Scalar<double> work{schema.outputs, {"work"}};
  Series lag{schema.outputs, {.name = "lag", .axes = {"point"}}};
  Series power{schema.outputs, {.name = "power", .axes = {"point"}}};
  Series theory{schema.outputs, {.name = "theory", .axes = {"point"}}};
  Series shifted{schema.outputs, {.name = "shifted", .axes = {"point"}}};
  Series hook{schema.outputs, {.name = "hook", .axes = {"point"}}};
  Series unset{schema.outputs, {.name = "unset", .axes = {"point"}}};
  HeightField height{schema.outputs, {"height", "a slope"}};

  Scalar<std::string> label{schema.summary, {"label"}};
  Series steps{schema.summary, {.name = "steps", .axes = {"step"}}};
  Field<float> map{schema.summary, {.name = "map", .style = {analysis::Tone::contrast}}};
  Field<double> never{schema.summary, {"never"}};

  void run(const Trial& trial, Results& results) const override {
    const auto length = static_cast<int>(trial[n]);
    // 1, 4, 9: the median is not the mean.
    const double gain = std::pow(static_cast<double>(trial.replicate) + 1, 2);
    const double crudeness = trial[method] == "fine" ? 1 : 2;
    const double effort = length * (trial.has(terms) ? static_cast<double>(trial[terms]) : 1);
    results.set(error, gain * crudeness / effort + errors.scalar);
    results.set(work, 100 * gain * effort / crudeness);
    results.set(lag, std::vector<double>{0, 1, 2, 4});
    results.set(power, std::vector<double>{0, gain + errors.series, 4 * gain, 16 * gain});
    results.set(theory, std::vector<double>{0, 1, 4, 16});
    results.set(shifted, std::vector<double>{0, 1 / gain, 2 / gain, 4 / gain});
    results.set(hook, std::vector<double>{gain, gain + 2, gain + 3, gain + 1});
    if (!trial.keeps(height)) return;
    if (trial[rows] > 0)
      return results.set(height, slope<double>({length, static_cast<int>(trial[rows])}));
    Raster<float> surface = slope<float>({length, length});
    surface.values.at(8) += errors.field;
    results.set(height, std::move(surface));
  }

  /// An entry for each trial. Only those of method = fine have arrays.
  std::vector<Results> reduce(const Ensemble& ensemble) const override {
    std::vector<Results> entries(ensemble.size, Results(schema.summary));
    for (std::size_t i = 0; i < ensemble.size; ++i) {
      const Trial trial = ensemble.trial(i);
      entries[i].set(label, "<" + trial[method] + ">");
      if (trial[method] != "fine" || trial[n] > 300) continue;
      entries[i].set(steps, std::vector<double>(i + 1, 7));
      Raster<float> field = slope<float>({static_cast<int>(trial[n]), 2});
      field.values[0] += static_cast<float>(errors.summary);
      entries[i].set(map, std::move(field));
    }
    return entries;
  }

  /// -2, -1.75, -1.5 and so on, row by row.
  template <class T>
  static Raster<T> slope(Size size) {
    Raster<T> field(size);
    for (std::size_t i = 0; i < field.values.size(); ++i)
      field.values[i] = static_cast<T>(i) / 4 - 2;
    return field;
  }
};

struct HillsWorkspace : Workspace {
  HillsWorkspace() { experiments.push_back(std::make_unique<Hills>()); }

  /// Puts another in its place.
  Hills& renew(double tolerance = 0, int version = 1) {
    auto hills = std::make_unique<Hills>(tolerance, version);
    Hills& made = *hills;
    experiments.back() = std::move(hills);
    return made;
  }
  Outcome exported(const std::string& output, std::vector<std::string> options) const {
    options.insert(options.begin(), {"export", "out.h5", "-o", output});
    return ochre(options);
  }
};

}  // namespace ochre
