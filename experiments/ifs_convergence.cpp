// ifs-convergence: how many iterations one orbit needs to come close to its attractor.

#include "analysis/convergence/coverage.hpp"
#include "analysis/convergence/hausdorff.hpp"
#include "analysis/convergence/total_variation.hpp"
#include "experiments/ifs_setup.hpp"
#include "experiments/registry.hpp"
#include "kernels/ifs/hit_counter.hpp"

namespace ochre {
namespace {

struct IfsConvergence final : Experiment {
  IfsConvergence()
      : Experiment({"ifs-convergence",
                    "The iterations that the chaos game needs to draw an attractor", 1}) {
    schema.figures = {{.y = "curve_value",
                       .x = "curve_iterations",
                       .name = "convergence",
                       .x_label = "iterations",
                       .y_named_by = "criterion"}};
  }

  IfsParameters ifs{schema};
  Parameter<std::string> criterion{
      schema,
      {.name = "criterion",
       .meaning =
           "coverage: the share of the attractor's pixels that are lit; hausdorff: the farthest "
           "that one is from a lit pixel; measure: total variation from the invariant measure",
       .default_value = "coverage"},
      one_of({"coverage", "hausdorff", "measure"})};
  Parameter<double> target{
      schema,
      {.name = "target",
       .meaning = "the criterion's value at which the orbit has converged",
       .default_by = {"criterion", {{"coverage", 0.95}, {"hausdorff", 1.0}, {"measure", 0.05}}}},
      real_number(0, 1e6)};
  Parameter<std::int64_t> max_iterations{schema,
                                         {.name = "max_iterations",
                                          .meaning = "where to give up and call the trial censored",
                                          .default_value = 1'000'000'000},
                                         whole_number(1, most_iterations)};

  Scalar<std::uint64_t> iterations{schema.outputs,
                                   {.name = "iterations",
                                    .meaning = "iterations needed to meet the target",
                                    .censored_unless = "converged"}};
  Scalar<bool> converged{schema.outputs,
                         {"converged", "whether the target was met by max_iterations"}};
  Scalar<std::size_t> reference_pixels{
      schema.outputs, {"reference_pixels", "pixels known to have positive measure", "pixels"}};
  Scalar<double> reference_error{schema.outputs,
                                 {"reference_error",
                                  "pixels in doubt, as a share of reference_pixels; for measure, "
                                  "the reference's own total variation error"}};
  Series curve_iterations{schema.outputs,
                          {.name = "curve_iterations",
                           .meaning = "iterations along the convergence curve",
                           .axes = {"point"}}};
  Series curve_value{schema.outputs,
                     {.name = "curve_value",
                      .meaning = "the criterion's value along the curve",
                      .axes = {"point"}}};
  Field<std::uint64_t> hits{schema.outputs,
                            {"hits", "points in each pixel when the orbit stopped"}};
  Field<double> reference{
      schema.outputs,
      {"reference", "1 in pixels of positive measure; for measure, each pixel's share"}};

  SharedWork<ifs::Support> supports;
  SharedWork<ifs::InvariantMeasure> measures;

  Cost cost(const Trial& trial, int threads) const override {
    const auto pixels = static_cast<double>(trial[ifs.size].pixels());
    const double kept = 8 * pixels * (trial.keeps(hits) + trial.keeps(reference));
    return {.memory = ifs::HitCounter::memory(trial[ifs.size], threads) + 28 * pixels + kept,
            .stored = 2048 + kept};
  }

  void check(const Trial& trial) const override {
    const auto require = [](bool holds, const auto& parameter, const char* cause) {
      if (!holds) throw ParameterError(parameter.name, cause);
    };
    const std::string chosen = trial[criterion];
    const double goal = trial[target];
    require(chosen != "coverage" || (goal > 0 && goal <= 1), target,
            "coverage is a share, above 0 and at most 1");
    require(chosen != "measure" || (goal > 0 && goal < 1), target,
            "total variation is above 0 and below 1");
    require(chosen != "hausdorff" || goal == 0 || goal >= 1, target,
            "a distance under 1 pixel is finer than the reference can judge; use a larger size, or "
            "0 to ask for every pixel");
    require(ifs.setup(trial)->is_bounded || chosen == "measure", criterion,
            "coverage and hausdorff need a bound on the attractor, and none was found for this "
            "system; use criterion = \"measure\"");
  }

  void run(const Trial& trial, Results& results) const override {
    const std::shared_ptr<const IfsSetup> setup = ifs.setup(trial);
    const ifs::Orbit orbit = ifs.orbit(trial, results);
    const analysis::Convergence outcome = trial[criterion] == "measure"
                                              ? against_measure(trial, *setup, orbit, results)
                                              : against_support(trial, *setup, orbit, results);
    results.set(iterations, outcome.iterations);
    results.set(converged, outcome.converged);
    results.set(curve_iterations, outcome.curve_iterations);
    results.set(curve_value, outcome.curve_values);
    if (trial.keeps(hits)) results.set(hits, ifs::count_hits(orbit, outcome.iterations));
  }

  analysis::Goal goal(const Trial& trial) const {
    return {trial[target], static_cast<std::uint64_t>(trial[max_iterations])};
  }

  std::shared_ptr<const ifs::Support> support_of(const IfsSetup& setup) const {
    return supports.get(WorkKey(setup.dynamics.maps(), setup.grid), setup.grid.size.pixels(),
                        [&] { return ifs::find_support(setup.dynamics.maps(), setup.grid); });
  }

  analysis::Convergence against_support(const Trial& trial, const IfsSetup& setup,
                                        const ifs::Orbit& orbit, Results& results) const {
    const auto support = support_of(setup);
    results.set(reference_pixels, support->pixels);
    results.set(reference_error,
                static_cast<double>(support->doubtful) / static_cast<double>(support->pixels));
    if (trial.keeps(reference)) results.set(reference, support->mask.as<double>());
    const auto time =
        trial[criterion] == "coverage" ? analysis::cover_time : analysis::hausdorff_time;
    return time(orbit, *support, goal(trial), results.kernel);
  }

  analysis::Convergence against_measure(const Trial& trial, const IfsSetup& setup,
                                        const ifs::Orbit& orbit, Results& results) const {
    const auto measure = measures.get(
        WorkKey(setup.dynamics.maps(), setup.dynamics.probabilities(), setup.grid, trial[target]),
        8 * setup.grid.size.pixels(),
        [&] { return analysis::reference_measure(setup.dynamics, setup.grid, trial[target]); });
    results.set(reference_pixels,
                setup.is_bounded ? support_of(setup)->pixels : measure->shares.nonzero());
    results.set(reference_error, measure->error);
    if (trial.keeps(reference)) results.set(reference, measure->shares);
    return analysis::measure_time(orbit, *measure, goal(trial), results.kernel);
  }
};

}  // namespace

std::unique_ptr<Experiment> make_ifs_convergence() { return std::make_unique<IfsConvergence>(); }

}  // namespace ochre
