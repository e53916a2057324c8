// An experiment with a signed scalar, twin series and histograms, all simple formulas.
#pragma once

#include <cmath>

#include "harness/experiment/experiment.hpp"

namespace ochre {

struct Waves final : Experiment {
  Waves() : Experiment({"waves", "Makes lines and boxes", 1}) {}

  Parameter<double> a{schema, {.name = "a", .default_value = 1}, real_number(-100, 1000)};
  Parameter<double> b{schema, {.name = "b", .default_value = 0}, real_number(-100, 100)};
  Parameter<std::string> shape{
      schema, {.name = "shape", .default_value = "round"}, one_of({"round", "square"})};

  Scalar<double> excess{schema.outputs, {"excess"}};
  Series time{schema.outputs, {.name = "time", .axes = {"step"}}};
  Series orbit{schema.outputs, {.name = "orbit", .axes = {"step"}}};
  Series twin{schema.outputs, {.name = "twin", .axes = {"step"}}};
  Series centre{schema.outputs, {.name = "centre", .axes = {"bin"}}};
  Series density{schema.outputs, {.name = "density", .axes = {"bin"}}};

  void run(const Trial& trial, Results& results) const override {
    if (trial[a] == trial[b]) throw std::runtime_error("a tie");
    const auto replicate = static_cast<double>(trial.replicate);
    results.set(excess, trial[a] - trial[b]);
    results.set(time, std::vector<double>{1, 10, 100});
    results.set(orbit, std::vector<double>{trial[a], trial[a] + replicate, 5});
    results.set(twin, std::vector<double>{4, 2, 0});
    // From a to a + 2, with the mass in the lower half for replicate 0, and otherwise the upper.
    results.set(centre, std::vector<double>{trial[a] + 0.5, trial[a] + 1.5});
    results.set(density, replicate == 0 ? std::vector<double>{1, 0} : std::vector<double>{0, 1});
  }
};

}  // namespace ochre
