// Random numbers and biased dice. Rates are numbers a second.

#include "benchmarks/family.hpp"
#include "benchmarks/random_scene.hpp"
#include "kernels/random/alias_table.hpp"
#include "kernels/random/cumulative_table.hpp"
#include "kernels/random/generators.hpp"
#include "kernels/random/normals.hpp"

namespace ochre::benchmarks {
namespace {

void normals(benchmark::State& state) {
  std::vector<float> numbers(state.range(0));
  repeat(state, numbers.size(), [&] {
    fill_normals(stream, numbers);
    return numbers.data();
  });
}

void add_generator(const std::string& name, Generator generator) {
  number_group.add(name, number_cases, [=](benchmark::State& state) {
    const Uniforms fill = start_generator(generator, stream, 4);
    std::vector<double> numbers(state.range(0));
    repeat(state, numbers.size(), [&] {
      fill(numbers);
      return numbers.data();
    });
  });
}

[[maybe_unused]] const bool are_added = [] {
  using enum Generator::Kind;
  number_group.add("normals", number_cases, normals);
  add_generator("splitmix", {splitmix});
  add_generator("mt19937", {mt19937});
  add_generator("randu", {randu});
  add_generator("lcg_low_bits", {lcg_low_bits});
  add_generator("fibonacci", {fibonacci});
  add_generator("logistic", {logistic});
  add_generator("short_period", {short_period, 1000});
  add_generator("de_bruijn", {de_bruijn, 8});
  add_die("alias_table", [](const std::vector<double>& probabilities) {
    return [die = AliasTable(probabilities)](int roll) { return die.choose(stream.draw(roll)); };
  });
  add_die("cumulative_table", [](const std::vector<double>& probabilities) {
    return [die = CumulativeTable(probabilities)](int roll) {
      return die.choose(stream.uniform(roll));
    };
  });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
