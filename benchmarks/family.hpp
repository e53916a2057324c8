// How cases are named, registered and timed.
//
// Results are tracked by a case's name. One whose work changes needs a new name.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <tbb/global_control.h>

#include "kernels/grid.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::benchmarks {

inline constexpr Stream stream{1};

/// The arguments of each case in a family.
using Cases = std::vector<std::vector<std::int64_t>>;

/// Families that share a prefix and the names of their arguments.
struct Group {
  std::string prefix;
  std::vector<std::string> arguments;

  /// Cases run on one thread, unless the last argument is `threads`.
  void add(const std::string& name, const Cases& cases,
           const std::function<void(benchmark::State&)>& run) const {
    const std::size_t last = arguments.size() - 1;
    const bool has_threads = arguments[last] == "threads";
    auto* family =
        benchmark::RegisterBenchmark((prefix + "/" + name).c_str(), [=](benchmark::State& state) {
          const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                            has_threads ? state.range(last) : 1);
          run(state);
        });
    family->ArgNames(arguments)->Unit(benchmark::kMillisecond);
    if (has_threads) family->UseRealTime();  // CPU time would count the calling thread alone.
    for (const auto& values : cases) family->Args(values);
  }
};

/// Times `work`, which handles `items` at each call.
template <class Work>
void repeat(benchmark::State& state, std::uint64_t items, const Work& work) {
  for ([[maybe_unused]] auto repetition : state) benchmark::DoNotOptimize(work());
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
}

/// For a case whose first argument is a side.
inline Size square(const benchmark::State& state) {
  return {static_cast<int>(state.range(0)), static_cast<int>(state.range(0))};
}

}  // namespace ochre::benchmarks
