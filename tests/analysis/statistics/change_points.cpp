#include "analysis/statistics/change_points.hpp"

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace ochre::analysis {
namespace {

constexpr int histories = 1000;

/// The logarithms of times with 3% noise, which are multiplied by `ratio` from each `commit` on.
std::vector<double> history(int seed, std::size_t length,
                            const std::vector<std::pair<std::size_t, double>>& steps = {}) {
  Draws draws(seed);
  std::vector<double> values(length);
  for (std::size_t i = 0; i < length; ++i) {
    values[i] = -7 + 0.03 * draws.normal();
    for (const auto& [commit, ratio] : steps) values[i] += i >= commit ? std::log(ratio) : 0;
  }
  return values;
}

std::vector<std::size_t> places(const Steps& found) {
  std::vector<std::size_t> indices(found.steps.size());
  std::ranges::transform(found.steps, indices.begin(), &Step::index);
  return indices;
}

Steps steps_in(const std::vector<double>& values) { return change_points({&values, 1}, 0.02)[0]; }

}  // namespace

TEST_CASE("with 3% noise, a 15% step is found at the right commit 95% of the time") {
  const std::size_t length = GENERATE(12, 20, 30, 60, 200);
  const double ratio = GENERATE(1.15, 0.85);
  int right = 0;
  int alone = 0;
  int covered = 0;
  for (int seed = 0; seed < histories; ++seed) {
    const std::size_t commit = length / 4 + seed % (length / 2 + 1);
    const Steps found = steps_in(history(seed, length, {{commit, ratio}}));
    right += static_cast<int>(std::ranges::count(places(found), commit));
    if (places(found) != std::vector{commit}) continue;
    ++alone;
    covered += found.steps[0].rise.excludes(std::log(ratio)) ? 0 : 1;
  }
  CAPTURE(length, ratio);
  CHECK(right >= 0.95 * histories);
  CHECK(covered >= 0.93 * alone);
}

TEST_CASE("at most 5% of flat histories raise an alarm, however many benchmarks they hold") {
  const auto [length, benchmarks] = GENERATE(table<int, int>(
      {{5, 1}, {8, 1}, {12, 1}, {20, 1}, {30, 1}, {60, 1}, {200, 1}, {12, 40}, {30, 40}}));
  int alarms = 0;
  for (int seed = 0; seed < histories; ++seed) {
    std::vector<std::vector<double>> series(benchmarks);
    for (int i = 0; i < benchmarks; ++i) series[i] = history(seed * benchmarks + i, length);
    alarms += std::ranges::any_of(change_points(series, 0.02),
                                  [](const Steps& one) { return !one.steps.empty(); })
                  ? 1
                  : 0;
  }
  CAPTURE(length, benchmarks);
  CHECK(alarms <= 0.05 * histories);
}

TEST_CASE("a lone spike is not a change, of any size and in any place") {
  const double spike = GENERATE(1.1, 1.15, 1.3, 5.0, 0.5);
  int alarms = 0;
  for (int seed = 0; seed < histories; ++seed) {
    std::vector<double> values = history(seed, 30);
    values[seed % 30] += std::log(spike);
    alarms += steps_in(values).steps.empty() ? 0 : 1;
  }
  CAPTURE(spike);
  CHECK(alarms <= 0.05 * histories);
}

TEST_CASE("one big shift does not hide a later small one, or its undoing") {
  const double later = GENERATE(1.15, 1 / 10.0);
  int both = 0;
  for (int seed = 0; seed < histories; ++seed) {
    const std::vector<std::size_t> found =
        places(steps_in(history(seed, 45, {{15, 10}, {30, later}})));
    both += std::ranges::count(found, 15) + std::ranges::count(found, 30) == 2 ? 1 : 0;
  }
  CHECK(both >= 0.95 * histories);
}

TEST_CASE("series that are short or have no noise give just their steps") {
  using Places = std::vector<std::size_t>;
  CHECK(steps_in({1}).levels == std::vector{1.0});
  CHECK(steps_in({1, 2, 3}).steps.empty());
  CHECK(steps_in({1, 1, 1, 1, 1, 1}).steps.empty());
  CHECK(places(steps_in({1, 1, 2, 2})) == Places{2});
  CHECK(places(steps_in({1, 1, 1, 1.01, 1.01, 1.01})).empty());
  const Steps found = steps_in({1, 1, 1, 9, 1, 1, 2, 2, 2, 2, 1, 1, 1, 5});
  CHECK(places(found) == Places{6, 10});
  CHECK(found.spikes == Places{3, 13});
  CHECK(steps_in({1, 9, 1, 1, 1, 1, 1, 1, 1, 1, 9, 1}).spikes == Places{1, 10});
}

}  // namespace ochre::analysis
