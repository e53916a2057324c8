// What one would write first, for the noisy logistic map's exponent.

#include <cmath>
#include <random>

#include "benchmarks/family.hpp"

namespace ochre::benchmarks {
namespace {

void plain_logistic(benchmark::State& state) {
  constexpr double r = 3.83;
  std::mt19937_64 generator(1);
  std::normal_distribution<double> noise(0, 1e-3);
  for ([[maybe_unused]] auto repetition : state) {
    double x = 0.3;
    double growth = 0;
    for (std::int64_t step = 0; step < state.range(0); ++step) {
      growth += std::log(std::abs(r * (1 - 2 * x)));
      x = std::abs(r * x * (1 - x) + noise(generator));
      if (x > 1) x = 2 - x;
    }
    benchmark::DoNotOptimize(growth);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

[[maybe_unused]] const bool are_added = [] {
  const Group group{"chaos", {"steps"}};
  group.add("plain_loop", {{100'000}, {10'000'000}}, plain_logistic);
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
