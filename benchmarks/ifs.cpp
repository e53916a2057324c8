// The IFS kernels, references and convergence criteria. Rates are iterations a second.

#include <benchmark/benchmark.h>
#include <tbb/global_control.h>

#include "analysis/convergence/coverage.hpp"
#include "analysis/convergence/hausdorff.hpp"
#include "analysis/convergence/total_variation.hpp"
#include "analysis/hits/dimensions.hpp"
#include "analysis/prediction/optimize.hpp"
#include "benchmarks/ifs_scene.hpp"
#include "kernels/ifs/hit_counter.hpp"

namespace ochre::benchmarks {
namespace {

constexpr std::uint64_t long_orbit = 1'000'000'000;

/// A case's arguments are maps, size and threads.
struct Case : Scene {
  explicit Case(const benchmark::State& state)
      : Scene(static_cast<int>(state.range(0)), static_cast<int>(state.range(1))),
        threads(tbb::global_control::max_allowed_parallelism, state.range(2)) {}

  tbb::global_control threads;
};

void hits(benchmark::State& state) {
  const Case scene(state);
  for ([[maybe_unused]] auto repetition : state)
    benchmark::DoNotOptimize(ifs::count_hits(scene.orbit(), long_orbit));
  state.SetItemsProcessed(state.iterations() * std::int64_t{long_orbit});
}

template <class Criterion, class Reference>
void converge(benchmark::State& state, const Scene& scene, Criterion criterion,
              const Reference& reference, double target) {
  std::int64_t iterations = 0;
  Stopwatch kernel;
  for ([[maybe_unused]] auto repetition : state) {
    iterations += static_cast<std::int64_t>(
        criterion(scene.orbit(), reference, {target, long_orbit}, kernel).iterations);
  }
  state.SetItemsProcessed(iterations);
}

void coverage(benchmark::State& state) {
  const Case scene(state);
  converge(state, scene, analysis::cover_time, ifs::find_support(scene.dynamics, scene.grid), 1);
}

void hausdorff(benchmark::State& state) {
  const Case scene(state);
  converge(state, scene, analysis::hausdorff_time, ifs::find_support(scene.dynamics, scene.grid),
           1);
}

void measure(benchmark::State& state) {
  constexpr double target = 0.005;
  const Case scene(state);
  converge(state, scene, analysis::measure_time,
           analysis::reference_measure(scene.dynamics, scene.grid, target), target);
}

void support(benchmark::State& state) {
  const Case scene(state);
  for ([[maybe_unused]] auto repetition : state)
    benchmark::DoNotOptimize(ifs::find_support(scene.dynamics, scene.grid));
}

void invariant_measure(benchmark::State& state) {
  const Case scene(state);
  const ifs::Dynamics dynamics = scene.dynamics;
  for ([[maybe_unused]] auto repetition : state)
    benchmark::DoNotOptimize(analysis::reference_measure(dynamics, scene.grid, 0.05));
}

void sequential_hits(benchmark::State& state) {
  constexpr std::int64_t iterations = 50'000'000;
  const Case scene(state);
  for ([[maybe_unused]] auto repetition : state)
    benchmark::DoNotOptimize(ifs::count_hits(scene.orbit({Generator::Kind::mt19937}), iterations));
  state.SetItemsProcessed(state.iterations() * iterations);
}

constexpr analysis::Aim usual_aim{analysis::Criterion::coverage, 0.95};

void prediction(benchmark::State& state) {
  const Case scene(state);
  const ifs::Support pixels = ifs::find_support(scene.dynamics, scene.grid);
  for ([[maybe_unused]] auto repetition : state)
    benchmark::DoNotOptimize(analysis::forecast(scene.dynamics, scene.grid, &pixels, usual_aim));
}

void optimization(benchmark::State& state) {
  const Case scene(state);
  const ifs::Support pixels = ifs::find_support(scene.dynamics, scene.grid);
  for ([[maybe_unused]] auto repetition : state)
    benchmark::DoNotOptimize(
        analysis::optimized_probabilities(scene.system, scene.grid, pixels, usual_aim));
}

void dimensions(benchmark::State& state) {
  const Case scene(state);
  const Raster<std::uint64_t> counts = ifs::count_hits(scene.orbit(), 90'000'000);
  for ([[maybe_unused]] auto repetition : state) {
    const analysis::BoxCounts boxes(counts, analysis::CountDistribution(counts.values));
    for (int q = 0; q <= 2; ++q) benchmark::DoNotOptimize(boxes.dimension(q));
  }
}

void as_case(benchmark::internal::Benchmark* registered) {
  registered->ArgNames({"maps", "size", "threads"})->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(hits)
    ->Name("ifs/hits")
    ->Apply(as_case)
    ->ArgsProduct({{2, 4, 20, 200}, {512, 4096}, {1}})
    ->ArgsProduct({{4}, {512, 4096}, {2}});
BENCHMARK(coverage)
    ->Name("ifs/coverage")
    ->Apply(as_case)
    ->ArgsProduct({{2, 4, 20, 200}, {512}, {1}})
    ->Args({4, 4096, 1})
    ->Args({4, 512, 2});
BENCHMARK(hausdorff)->Name("ifs/hausdorff")->Apply(as_case)->Args({4, 512, 1});
BENCHMARK(measure)->Name("ifs/measure")->Apply(as_case)->Args({4, 512, 1});
BENCHMARK(support)
    ->Name("ifs/support")
    ->Apply(as_case)
    ->ArgsProduct({{4, 200}, {512}, {1}})
    ->Args({4, 4096, 1});
BENCHMARK(invariant_measure)
    ->Name("ifs/invariant_measure")
    ->Apply(as_case)
    ->ArgsProduct({{4, 20}, {512}, {1}});
BENCHMARK(sequential_hits)->Name("ifs/sequential_hits")->Apply(as_case)->Args({4, 512, 1});
BENCHMARK(prediction)
    ->Name("ifs/prediction")
    ->Apply(as_case)
    ->ArgsProduct({{4, 20}, {512}, {1}})
    ->Args({4, 4096, 1});
BENCHMARK(optimization)->Name("ifs/optimization")->Apply(as_case)->Args({4, 512, 1});
BENCHMARK(dimensions)->Name("ifs/dimensions")->Apply(as_case)->ArgsProduct({{4}, {512, 4096}, {1}});

}  // namespace
}  // namespace ochre::benchmarks
