// The standard library's normal numbers and biased die.

#include <random>

#include "benchmarks/random_scene.hpp"

namespace ochre::benchmarks {
namespace {

void normal_distribution(benchmark::State& state) {
  std::mt19937 twister(1);
  std::normal_distribution<float> normal;
  std::vector<float> numbers(state.range(0));
  repeat(state, numbers.size(), [&] {
    for (float& number : numbers) number = normal(twister);
    return numbers.data();
  });
}

[[maybe_unused]] const bool are_added = [] {
  number_group.add("std_normal_distribution", number_cases, normal_distribution);
  add_die("std_discrete_distribution", [](const std::vector<double>& probabilities) {
    std::discrete_distribution<std::size_t> die(probabilities.begin(), probabilities.end());
    return [die, twister = std::mt19937(1)](int) mutable { return die(twister); };
  });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
