// Noisy orbits with their Lyapunov spectra, on one thread. Rates are steps a second.

#include <benchmark/benchmark.h>
#include <tbb/global_control.h>

#include "analysis/chaos/drift.hpp"
#include "analysis/chaos/horizon.hpp"
#include "analysis/chaos/long_run.hpp"
#include "analysis/chaos/lyapunov.hpp"
#include "kernels/ifs/catalog.hpp"

namespace ochre::benchmarks {
namespace {

using namespace dynamics;

constexpr Stream stream{1};

/// Its argument is the steps in all.
template <class Work>
void add(const std::string& name, const System& system, std::int64_t most_steps, Work work) {
  const auto run = [&system, work](benchmark::State& state) {
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 1);
    Model model(system);
    model.sigma = 1e-4;
    if (system.name == "ifs") {
      const ifs::System fern = ifs::built_in("fern");
      model.scheme.ifs = std::make_shared<ifs::Dynamics>(fern, fern.weights);
    }
    for ([[maybe_unused]] auto repetition : state)
      benchmark::DoNotOptimize(work(model, state.range(0)));
    state.SetItemsProcessed(state.iterations() * state.range(0));
  };
  benchmark::RegisterBenchmark(("chaos/" + name).c_str(), run)
      ->ArgName("steps")
      ->Arg(most_steps / 100)
      ->Arg(most_steps)
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool are_added = [] {
  for (const System& system : catalog()) {
    add(system.name, system, 10'000'000, [](const Model& model, std::int64_t steps) {
      const analysis::Split split(steps, model.scheme.transient);
      return analysis::lyapunov_spectrum(
          model.scheme,
          analysis::survey(model.scheme, model.orbits(split.orbits, stream), split.steps));
    });
  }
  const System& logistic = system_named("logistic");
  add("horizon", logistic, 10'240'000, [](const Model& model, std::int64_t steps) {
    return analysis::horizons(model, {512, 1e-9, 0.1, steps / 512}, stream);
  });
  add("distribution", logistic, 10'000'000, [](const Model& model, std::int64_t steps) {
    return analysis::long_run(model, {0.8}, steps, 200, stream);
  });
  add("drift", logistic, 10'000'000, [](const Model& model, std::int64_t steps) {
    return analysis::drift(model, steps, std::nullopt, stream);
  });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
