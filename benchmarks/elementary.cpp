// Elementary functions beside the C library's. Rates are values a second.

#include <cmath>

#include "benchmarks/family.hpp"
#include "kernels/lane_math.hpp"
#include "kernels/portable_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::benchmarks {
namespace {

template <class Function>
void add(const std::string& name, Function function) {
  const Group group{"elementary", {"count"}};
  group.add(name, {{1024}, {1 << 18}}, [=](benchmark::State& state) {
    const auto count = static_cast<std::size_t>(state.range(0));
    std::vector<double> arguments(count);
    std::vector<double> values(count);
    for (std::size_t i = 0; i < count; ++i) arguments[i] = 0.1 + 10 * stream.uniform(i);
    repeat(state, count, [&] {
      vectorized([=, in = arguments.data(), out = values.data()] {
        for (std::size_t i = 0; i < count; ++i) out[i] = function(in[i]);
      });
      return values.data();
    });
  });
}

[[maybe_unused]] const bool are_added = [] {
  add("lane_log", [](double x) { return lane::log(x); });
  add("portable_log", [](double x) { return portable::log(x); });
  add("std_log", [](double x) { return std::log(x); });
  add("lane_exp", [](double x) { return lane::exp(x); });
  add("portable_exp", [](double x) { return portable::exp(x); });
  add("std_exp", [](double x) { return std::exp(x); });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
