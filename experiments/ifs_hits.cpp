// ifs-hits: how many of one orbit's points fall in each pixel, and what that says of the attractor.

#include <algorithm>
#include <array>
#include <numbers>

#include "analysis/convergence/total_variation.hpp"
#include "analysis/hits/dimensions.hpp"
#include "analysis/hits/growth.hpp"
#include "analysis/hits/spectrum.hpp"
#include "experiments/ifs/setup.hpp"
#include "experiments/registry.hpp"
#include "kernels/ifs/hit_counter.hpp"
#include "kernels/ifs/probabilities.hpp"
#include "kernels/ifs/reweighting.hpp"

namespace ochre {
namespace {

struct DimensionOutputs {
  DimensionOutputs(Outputs& outputs, const std::string& name, const std::string& meaning)
      : fitted(outputs, {name, meaning}),
        finest(outputs, detail(name + "_finest", "the smallest box side in its fit", "pixels")),
        coarsest(outputs, detail(name + "_coarsest", "the largest", "pixels")),
        theory(outputs,
               detail(name + "_theory", "its value for similarities that do not overlap")) {}

  Measurement fitted;
  Scalar<double> finest;
  Scalar<double> coarsest;
  Scalar<double> theory;
};

struct IfsHits final : IfsExperiment {
  IfsHits()
      : IfsExperiment({"ifs-hits",
                       "Exact hit counts of the chaos game, their statistics and dimensions", 1}) {
    schema.figures = {
        {"dimension_0"},
        {"kernel_seconds"},
        {"growth_occupied", "growth_iterations", "growth", "iterations", "occupied (pixels)"},
        {"spectrum_dimension", "spectrum_q", "dimensions", "q", "dimension"},
        {"spectrum_f", "spectrum_alpha", "spectrum", "alpha", "f(alpha)"}};
  }

  Parameter<std::int64_t> iterations{
      schema,
      {.name = "iterations", .meaning = "the orbit's length", .default_value = 90'000'000},
      whole_number(1, most_iterations)};
  Parameter<Selection> estimators{
      schema,
      {.name = "estimators",
       .meaning =
           "what to measure; growth runs the orbit again, and measure needs the invariant measure",
       .default_value = Value::List{"counts", "dimensions"}},
      some_of({"counts", "dimensions", "spectrum", "growth", "measure"})};
  Parameter<ProbabilityRule> shading{
      schema,
      {.name = "shading",
       .meaning =
           "the probabilities whose measure the field density shows, whichever the orbit follows",
       .default_value = "given"},
      probability_rule({"given", "uniform", "determinant", "natural"})};

  Outputs& out = schema.outputs;
  Scalar<std::size_t> occupied{out, {"occupied", "pixels with at least one hit", "pixels"}};
  Scalar<std::uint64_t> outside{out, {"outside", "points outside the window"}};
  Scalar<std::uint64_t> max_hits{out, {"max_hits", "hits in the busiest pixel"}};
  Scalar<double> median_hits{out, detail("median_hits", "the median over occupied pixels")};
  Scalar<double> entropy{out, {"entropy", "of the pixel that a point falls in", "bits"}};
  Scalar<double> gini{out, {"gini", "inequality of hits among occupied pixels, from 0 to 1"}};
  Scalar<std::size_t> saturated{
      out, detail("saturated", "pixels with 16 hits or more, white in the x16 tone", "pixels")};
  Scalar<double> unseen{
      out,
      {"unseen", "an estimate, if anything low, of the attractor's pixels with no hit yet",
       "pixels"}};
  std::array<DimensionOutputs, 3> dimensions{{{out, "dimension_0", "box dimension"},
                                              {out, "dimension_1", "information dimension"},
                                              {out, "dimension_2", "correlation dimension"}}};
  Scalar<double> measure_distance{
      out, {"measure_distance", "total variation from the invariant measure"}};
  Scalar<double> measure_error{
      out, detail("measure_error", "that of the invariant measure as computed")};
  Scalar<double> density_blend{
      out,
      detail("density_blend",
             "the share of shading blended into the probabilities to keep density's weights even")};

  Series quantiles{
      out, {"hit_quantiles", "hits at 0%, 5%, ..., 100% of the occupied pixels", "", {"quantile"}}};
  Series histogram{out,
                   {"hit_histogram",
                    "entry k is the pixels with 2^k to 2^(k+1) - 1 hits",
                    "pixels",
                    {"octave"}}};
  Series growth_iterations{
      out, {"growth_iterations", "iterations along the growth curve", "", {"point"}}};
  Series growth_occupied{out, {"growth_occupied", "pixels occupied by then", "pixels", {"point"}}};
  Series spectrum_q{
      out, {"spectrum_q", "the moments q of the spectrum that the hits support", "", {"moment"}}};
  Series spectrum_dimension{
      out, {"spectrum_dimension", "the generalised dimension at each", "", {"moment"}}};
  Series spectrum_margin{out, {"spectrum_margin", "half its 95% interval", "", {"moment"}}};
  Series spectrum_theory{
      out, {"spectrum_theory", "its value for similarities that do not overlap", "", {"moment"}}};
  Series spectrum_alpha{out,
                        {"spectrum_alpha", "the singularity strength at each", "", {"moment"}}};
  Series spectrum_f{out,
                    {"spectrum_f", "the dimension of the set with that strength", "", {"moment"}}};
  Field<std::uint64_t> hits{out, {"hits", "points in each pixel"}};
  Field<double> density{
      out, {"density", "each pixel's share of the measure under shading, by importance weights"}};

  SharedWork<ifs::InvariantMeasure> measures;

  analysis::Aim aim(const Trial& /*trial*/) const override {
    return {analysis::Criterion::coverage, 0.95};
  }

  int revision(const Trial& trial) const override { return trial[estimators]["spectrum"] ? 1 : 0; }

  Cost cost(const Trial& trial, int threads) const override {
    const auto pixels = static_cast<double>(trial[size].pixels());
    const Selection wanted = trial[estimators];
    const bool is_heavy = wanted["growth"] || wanted["measure"] ||
                          trial[probabilities] == ProbabilityRule("optimized");
    return {.memory = ifs::HitCounter::memory(trial[size], threads) +
                      pixels * (4 + 8 * trial.keeps(density) + 40 * is_heavy),
            .stored = 800 + 2400.0 * (wanted["growth"] + wanted["spectrum"]) +
                      8 * pixels * (trial.keeps(hits) + trial.keeps(density))};
  }

  void check_with(const Trial& trial, const IfsSetup& setup) const override {
    if (trial.keeps(density))
      blaming(shading,
              [&] { ifs::check_reweighting(setup.dynamics, wanted_shading(trial, setup)); });
  }

  void run(const Trial& trial, Results& results) const override {
    const std::shared_ptr<const IfsSetup> setup = prepare(trial, results);
    const ifs::Orbit path = orbit(trial, *setup);
    Raster<std::uint64_t> counts =
        results.kernel.time([&] { return ifs::count_hits(path, trial[iterations]); });

    const analysis::CountDistribution spread(counts.values);
    results.set(occupied, static_cast<std::size_t>(spread.occupied()));
    results.set(outside, trial[iterations] - static_cast<std::uint64_t>(spread.total()));
    results.set(max_hits, static_cast<std::uint64_t>(spread.quantile(1)));

    const Selection wanted = trial[estimators];
    if (wanted["counts"] && spread.total() > 0) describe_counts(spread, results);
    if (wanted["dimensions"] || wanted["spectrum"]) {
      const auto exact = theory(trial, *setup);
      fit_dimensions({counts, spread}, *exact, results);
      if (wanted["spectrum"]) fit_spectrum(counts, *exact, results);
    }
    if (wanted["growth"]) {
      const analysis::Convergence growth = analysis::occupancy_growth(path, trial[iterations]);
      results.set(growth_iterations, growth.curve_iterations);
      results.set(growth_occupied, growth.curve_values);
    }
    if (wanted["measure"]) compare_with_measure(trial, *setup, counts, results);
    if (trial.keeps(density)) reweight(trial, *setup, path.choices, results);
    results.set(hits, std::move(counts));
  }

  std::vector<double> wanted_shading(const Trial& trial, const IfsSetup& setup) const {
    return probabilities_by(trial[shading], setup.system, ifs::usual_floor);
  }

  void reweight(const Trial& trial, const IfsSetup& setup, Stream choices, Results& results) const {
    const std::vector<double> wanted = wanted_shading(trial, setup);
    const double blend = ifs::safe_blend(setup.dynamics, setup.grid, wanted);
    std::vector<double> used = setup.probabilities;
    for (std::size_t i = 0; i < used.size(); ++i) used[i] += blend * (wanted[i] - used[i]);
    const ifs::Orbit blended(ifs::Dynamics(setup.system, ifs::normalized(used)), setup.grid,
                             choices);
    results.set(density, ifs::reweighted_density(blended, setup.grid, wanted, trial[iterations]));
    results.set(density_blend, blend);
  }

  void describe_counts(const analysis::CountDistribution& spread, Results& results) const {
    results.set(median_hits, spread.quantile(0.5));
    results.set(entropy, spread.entropy() / std::numbers::ln2);
    results.set(gini, spread.gini());
    results.set(saturated, static_cast<std::size_t>(spread.pixels_with(16, HUGE_VAL)));
    results.set(unseen, spread.unseen());
    std::array<double, 21> levels{};
    for (std::size_t i = 0; i < levels.size(); ++i)
      levels[i] = spread.quantile(static_cast<double>(i) / 20);
    results.set(quantiles, levels);
    results.set(histogram, spread.octaves());
  }

  void fit_dimensions(const analysis::BoxCounts& boxes,
                      const std::optional<analysis::SelfSimilar>& exact, Results& results) const {
    for (int q = 0; q <= 2; ++q) {
      const analysis::Dimension found = boxes.dimension(q);
      results.set(dimensions[q].fitted, found.estimate);
      results.set(dimensions[q].finest, found.finest);
      results.set(dimensions[q].coarsest, found.coarsest);
      if (exact) results.set(dimensions[q].theory, exact->dimension(q));
    }
  }

  void fit_spectrum(const Raster<std::uint64_t>& counts,
                    const std::optional<analysis::SelfSimilar>& exact, Results& results) const {
    using analysis::Moment;
    const std::vector<Moment> moments = analysis::multifractal_spectrum(counts);
    const auto set = [&](const Series& output, const auto& value_of) {
      std::vector<double> values(moments.size());
      std::ranges::transform(moments, values.begin(), value_of);
      results.set(output, values);
    };
    set(spectrum_q, &Moment::q);
    set(spectrum_dimension, [](const Moment& at) { return at.dimension.value; });
    set(spectrum_margin, [](const Moment& at) { return at.dimension.margin(); });
    set(spectrum_alpha, &Moment::alpha);
    set(spectrum_f, &Moment::f);
    if (exact) set(spectrum_theory, [&](const Moment& at) { return exact->dimension(at.q); });
  }

  void compare_with_measure(const Trial& trial, const IfsSetup& setup,
                            const Raster<std::uint64_t>& counts, Results& results) const {
    const auto measure = measures.get(WorkKey(trial.setting), 8 * setup.grid.size.pixels(), [&] {
      return analysis::reference_for_orbit(setup.dynamics, setup.grid,
                                           static_cast<double>(trial[iterations]));
    });
    results.set(measure_distance, analysis::total_variation(counts, measure->shares));
    results.set(measure_error, measure->error);
  }
};

}  // namespace

std::unique_ptr<Experiment> make_ifs_hits() { return std::make_unique<IfsHits>(); }

}  // namespace ochre
