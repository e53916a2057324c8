// Noisy orbits with their Lyapunov spectra, on one thread. Rates are steps a second.

#include "analysis/chaos/drift.hpp"
#include "analysis/chaos/horizon.hpp"
#include "analysis/chaos/long_run.hpp"
#include "analysis/chaos/lyapunov.hpp"
#include "analysis/chaos/threshold.hpp"
#include "benchmarks/family.hpp"
#include "kernels/ifs/catalog.hpp"

namespace ochre::benchmarks {
namespace {

using namespace dynamics;

/// The argument is the steps in all.
const Group group{"chaos", {"steps"}};

template <class Work>
void add(const std::string& name, const System& system, std::int64_t most_steps, Work work) {
  group.add(name, {{most_steps / 100}, {most_steps}}, [&system, work](benchmark::State& state) {
    Model model(system);
    model.sigma = 1e-4;
    if (system.name == "ifs") {
      const ifs::System fern = ifs::built_in("fern");
      model.scheme.ifs = std::make_shared<ifs::Dynamics>(fern, fern.weights);
    }
    repeat(state, state.range(0), [&] { return work(model, state.range(0)); });
  });
}

std::vector<analysis::Estimate> exponents(const Model& model, std::int64_t steps, Stream noise) {
  const analysis::Split split(steps, model.scheme.transient);
  return analysis::lyapunov_spectrum(
      model.scheme, analysis::survey(model.scheme, model.orbits(split.orbits, noise), split.steps));
}

/// The noise that makes the logistic map's period-3 window chaotic. The search decides how many
/// noise levels it needs.
void threshold(benchmark::State& state) {
  Model model(system_named("logistic"));
  model.coefficients[0] = 3.83;
  std::uint64_t levels = 0;
  const auto exponent_at = [&](double sigma) {
    model.sigma = sigma;
    return exponents(model, state.range(0), stream.branch(levels++)).at(0);
  };
  const std::vector<analysis::Probe> sweep{{1e-5, exponent_at(1e-5)}, {1e-2, exponent_at(1e-2)}};
  const auto search = [&] {
    levels = sweep.size();
    return analysis::crossings(sweep, [&](std::span<const double> sigmas) {
      std::vector<analysis::Estimate> found;
      for (const double sigma : sigmas) found.push_back(exponent_at(sigma));
      return found;
    });
  };
  if (search().empty()) return state.SkipWithError("the sweep has no crossing");
  repeat(state, (levels - sweep.size()) * state.range(0), search);
}

[[maybe_unused]] const bool are_added = [] {
  for (const System& system : catalog()) {
    add(system.name, system, 10'000'000,
        [](const Model& model, std::int64_t steps) { return exponents(model, steps, stream); });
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
  const Group by_level{"chaos", {"steps_per_level"}};
  by_level.add("threshold", {{10'000}, {40'000}}, threshold);
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
