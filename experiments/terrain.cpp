// terrain: fractional Brownian surfaces and profiles by six methods, and how far each is from
// right.

#include "analysis/terrain/anisotropy.hpp"
#include "analysis/terrain/creases.hpp"
#include "analysis/terrain/dfa.hpp"
#include "analysis/terrain/kurtosis.hpp"
#include "analysis/terrain/radial_spectrum.hpp"
#include "analysis/terrain/whittle.hpp"
#include "experiments/registry.hpp"
#include "experiments/terrain/source.hpp"
#include "experiments/terrain/variograms.hpp"
#include "harness/experiment/trial_groups.hpp"

namespace ochre {
namespace {

struct Terrain final : Experiment {
  Terrain()
      : Experiment(
            {"terrain", "Fractional Brownian terrain, measured against its exact law", 1, 1e-3}) {
    schema.figures = terrain_figures();
  }

  TerrainSource source{schema};
  Parameter<Selection> estimators{
      schema,
      {.name = "estimators",
       .meaning = "what to measure; error includes variogram, and creases makes each surface again",
       .default_value = Value::List{"variogram", "error", "whittle", "spectrum", "dfa",
                                    "anisotropy", "kurtosis"}},
      some_of({"variogram", "error", "whittle", "spectrum", "dfa", "anisotropy", "kurtosis",
               "creases"})};
  Parameter<std::int64_t> differences{
      schema,
      {.name = "differences",
       .meaning =
           "their order, for variogram, kurtosis and creases; 2 ignores tilt, and suits H over 0.7",
       .default_value = 1},
      whole_number(1, 2)};
  Parameter<std::optional<WholeRange>> lags{
      schema,
      {.name = "lags",
       .meaning =
           "the variogram's fit range, by default [1, 8]; whittle thins the samples to the first",
       .unit = "samples",
       .default_value = "auto"},
      whole_range(1, 100'000'000)};
  Parameter<std::optional<WholeRange>> wavenumbers{
      schema,
      {.name = "wavenumbers",
       .meaning = "the spectrum's fit range, in waves across the shorter side",
       .default_value = "auto"},
      whole_range(2, 100'000'000)};

  TerrainOutputs out{schema.outputs, schema.summary};
  SharedWork<std::vector<double>> expected_variograms;

  Cost cost(const Trial& trial, int threads) const override {
    const TerrainSource::Layout made = source.layout(trial);
    const Selection wanted = trial[estimators];
    const double lasting = source.lasting_memory(trial);
    const double measuring = lasting + made.bytes() +
                             wanted["spectrum"] * analysis::RadialSpectrum::memory(
                                                      made.size, made.is_surface ? 2 : 1, threads);
    const double kept = trial.keeps(out.height) * made.bytes();
    // Kept heights are read back for the file once the working arrays are spare, or gone if large.
    const double working = with_spares(std::max(source.memory(trial, threads), measuring)) +
                           std::min<double>(kept, largest_spare);
    const double map = wanted["creases"] && made.is_surface ? made.bytes() : 0;
    return {.memory = std::max(working, with_spares(lasting + 2 * kept)) + 2 * map,
            .stored = 4000 + kept,
            .threads = made.is_surface ? made.bytes() / 16e6 : 1,
            .shared = lasting,
            .summary = map};
  }

  void check(const Trial& trial) const override {
    source.check(trial);
    const auto [size, is_surface] = source.layout(trial);
    const int side = analysis::shorter_side(size, is_surface ? 2 : 1);
    const auto check_range = [&](const auto& range, int most) {
      require(!trial[range] || trial[range]->to <= most, range,
              "at this size it can reach " + std::to_string(most));
    };
    check_range(lags, analysis::longest_lag(side, order(trial)));
    check_range(wavenumbers, side / 2);
  }

  int order(const Trial& trial) const { return static_cast<int>(trial[differences]); }
  WholeRange fitted_lags(const Trial& trial) const {
    return trial[lags].value_or(WholeRange{1, 8});
  }

  void run(const Trial& trial, Results& results) const override {
    ScaledHeights heights = results.kernel.time([&] { return source.heights(trial); });
    const Units units{trial[source.spacing], heights.scale};
    std::visit([&](const auto& field) { measure(trial, field, units, results); }, heights.unit);
    if (!trial.keeps(out.height)) return;
    std::visit([&](auto field) { results.set(out.height, std::move(field)); },
               std::move(heights).in_user_units());
  }

  template <class Real>
  void measure(const Trial& trial, const Raster<Real>& field, Units units, Results& results) const {
    const Selection wanted = trial[estimators];
    if (wanted["variogram"] || wanted["error"]) {
      const analysis::Variogram variogram(field, fitted_lags(trial), order(trial));
      const VariogramReport report(out, results, variogram, units);
      report.describe();
      if (wanted["error"]) compare_with_theory(trial, report);
    }
    if (wanted["whittle"])
      out.hurst_whittle.set(results, analysis::whittle_fit(field, fitted_lags(trial).from));
    if (wanted["spectrum"]) {
      const analysis::RadialSpectrum found(field);
      out.hurst_spectrum.set(results, found.fit(trial[wavenumbers]));
      results.set(out.frequency, scaled(found.frequencies, 1 / units.distance));
      results.set(out.spectrum,
                  scaled(found.densities,
                         units.height * units.height * std::pow(units.distance, found.dimensions)));
    }
    if (wanted["kurtosis"])
      results.set(out.kurtosis, analysis::increment_kurtosis(field, order(trial)));
    if constexpr (terrain::dimensions_of<Real> == 2) {
      if (wanted["anisotropy"]) results.set(out.anisotropy, analysis::anisotropy(field));
    } else if (wanted["dfa"]) {
      const analysis::Fluctuations found = analysis::detrended_fluctuations(field);
      out.hurst_dfa.set(results, found.fit);
      results.set(out.dfa_window, scaled(found.windows, units.distance));
      results.set(out.dfa_fluctuation, scaled(found.sizes, units.height));
    }
  }

  void compare_with_theory(const Trial& trial, const VariogramReport& report) const {
    if (trial[source.file]) return report.compare_with_fit();
    const auto expected = expected_variograms.get(WorkKey(trial.setting), 1000, [&] {
      return source.synthesis(trial)->expected_variogram(report.differences());
    });
    report.compare(trial[source.hurst], *expected);
  }

  std::vector<Results> reduce(const Ensemble& ensemble) const override {
    std::vector<Results> rows;
    for (const TrialGroup& replicates : group_trials(schema, ensemble)) {
      const Trial first = ensemble.trial(replicates.trials[0]);
      const bool has_map = first[estimators]["creases"] && source.layout(first).is_surface;
      if (!has_map && (replicates.trials.size() == 1 || !first[estimators]["error"])) continue;

      std::vector<Trial> done;
      EnsembleVariogram mean(out);
      for (const std::size_t number : replicates.trials) {
        if (const std::optional<Results> results = ensemble.results(number)) {
          mean.add(*results);
          done.push_back(ensemble.trial(number));
        }
      }
      Results& row = rows.emplace_back(schema.summary);
      row.set(out.setting, replicates.label);
      row.set(out.fields, done.size());
      row.set(out.ensemble_error, mean.error());
      if (has_map && !done.empty()) map_creases(done, row);
    }
    return rows;
  }

  /// Making the surfaces again costs less than storing them, and works after a merge.
  void map_creases(std::span<const Trial> replicates, Results& row) const {
    analysis::IncrementMap map(source.layout(replicates[0]).size, order(replicates[0]));
    double scale = 1;
    for (const Trial& trial : replicates) {
      const ScaledHeights heights = source.heights(trial);
      map.add(std::get<terrain::Surface>(heights.unit));
      scale = heights.scale;
    }
    row.set(out.centre_to_corner, map.centre_to_corner());
    row.set(out.increment_variance, map.variances(scale * scale));
  }
};

}  // namespace

std::unique_ptr<Experiment> make_terrain() { return std::make_unique<Terrain>(); }

}  // namespace ochre
