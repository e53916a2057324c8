#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/statistics/location.hpp"
#include "analysis/statistics/paired.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace ochre::analysis {
namespace {

Observation censored_at(double limit, double value) {
  return {std::min(value, limit), value > limit};
}

Sample exact(const std::vector<double>& values) {
  Sample sample;
  for (const double value : values) sample.push_back({value});
  return sample;
}

std::vector<Block> pairs(const Sample& candidate, const Sample& baseline) {
  std::vector<Block> blocks;
  blocks.reserve(candidate.size());
  for (std::size_t i = 0; i < candidate.size(); ++i)
    blocks.push_back({{candidate[i]}, {baseline[i]}});
  return blocks;
}

/// The share of 4000 intervals that hold the truth. Its standard error at 95% is 0.0035.
template <class Make>
double coverage(double truth, const Make& make) {
  constexpr int repeats = 4000;
  int held = 0;
  for (int i = 0; i < repeats; ++i) held += make().excludes(truth) ? 0 : 1;
  return static_cast<double>(held) / repeats;
}

}  // namespace

TEST_CASE("the t intervals match Student's sleep data") {
  const Sample first = exact({0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0});
  const Sample second = exact({1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4});
  // From scipy.stats.t.interval.
  const Estimate gain = paired_estimate(pairs(second, first), Contrast::difference, 0.95);
  CHECK_THAT(gain.value, WithinAbs(1.58, 1e-12));
  CHECK_THAT(gain.low, WithinAbs(0.7001142, 1e-7));
  CHECK_THAT(gain.high, WithinAbs(2.4598858, 1e-7));
  CHECK_THAT(mean_estimate(first, 0.95).high, WithinAbs(2.0297804, 1e-7));
}

TEST_CASE("the median's interval is the binomial one where that is exact, and needs six values") {
  // The second and ninth of ten values enclose the median with probability 1 - 2 * 11 / 1024.
  const Estimate of_ten = median_estimate(RankedSample(exact({1, 2, 3, 4, 5, 6, 7, 8, 9, 10})),
                                          1 - 22.0 / 1024 - 1e-12);
  CHECK_THAT(of_ten.low, WithinAbs(2, 1e-9));
  CHECK_THAT(of_ten.high, WithinAbs(9, 1e-9));
  CHECK(median_estimate(RankedSample(exact({1, 2, 3, 4, 5, 6})), 0.95).has_interval());
  CHECK_FALSE(median_estimate(RankedSample(exact({1, 2, 3, 4, 5})), 0.95).has_interval());
}

TEST_CASE("the median's interval covers 95% of the time, with and without censoring") {
  const int size = GENERATE(8, 20, 100);
  const double limit = GENERATE(HUGE_VAL, 4.0);  // Censors 8%.
  Draws draws(size);
  CAPTURE(size, limit);
  const double held = coverage(1, [&] {
    Sample sample;
    for (int i = 0; i < size; ++i) sample.push_back(censored_at(limit, std::exp(draws.normal())));
    return median_estimate(RankedSample(sample), 0.95);
  });
  CHECK_THAT(held, WithinAbs(0.95, 0.012));
}

TEST_CASE("the mean's interval covers 95% of the time, on cover times too") {
  const int size = GENERATE(5, 20, 100);
  Draws draws(size);
  const auto mean_of = [&](auto draw, double limit) {
    Sample sample;
    for (int i = 0; i < size; ++i) sample.push_back(censored_at(limit, draw()));
    return mean_estimate(sample, 0.95);
  };
  const auto gumbel = [&] { return 5 - std::log(-std::log(draws.uniform())); };
  CAPTURE(size);
  CHECK_THAT(coverage(0, [&] { return mean_of([&] { return draws.normal(); }, HUGE_VAL); }),
             WithinAbs(0.95, 0.012));
  // Skew costs a small sample about one point.
  CHECK_THAT(coverage(5 + std::numbers::egamma, [&] { return mean_of(gumbel, HUGE_VAL); }),
             WithinAbs(0.945, 0.017));
  // With censoring it is a lower bound, which may be wrong only as often as one end of an interval.
  for (const double limit : {4.5, 6.0, 8.0}) {
    const auto bound_only = [&] {
      const Estimate mean = mean_of(gumbel, limit);
      return mean.bound == Bound::at_least ? mean : Estimate{};
    };
    CHECK(coverage(5 + std::numbers::egamma, bound_only) > 0.975);
  }
}

TEST_CASE("the ratio's interval covers 95% of the time, with and without censoring") {
  const int size = GENERATE(20, 100);
  const double limit = GENERATE(HUGE_VAL, 4.0, 1.8);  // Censors 0%, 11% and 30% of the baseline.
  const int replicates = GENERATE(1, 3);
  Draws draws(size);
  CAPTURE(size, limit, replicates);
  const double held = coverage(0.6, [&] {
    std::vector<Block> blocks(size);
    for (Block& block : blocks) {
      const double shared = draws.normal();
      const double own = 0.3 * draws.normal();  // Makes a block's replicates dependent.
      for (int i = 0; i < replicates; ++i) {
        block.candidate.push_back(
            censored_at(limit, 0.6 * std::exp(shared + own + 0.4 * draws.normal())));
        block.baseline.push_back(censored_at(limit, std::exp(shared - own + 0.4 * draws.normal())));
      }
    }
    return paired_estimate(blocks, Contrast::ratio, 0.95);
  });
  // The sign test is discrete, so at 20 pairs it cannot hit 95% exactly.
  CHECK_THAT(held, WithinAbs(0.95, std::isinf(limit) ? 0.012 : 0.02));
}

TEST_CASE("censoring cannot mislead about an effect that varies between blocks") {
  // The slow blocks, which censoring hides, have the largest ratios. The median ratio is e.
  const double limit = GENERATE(1.0, 10.0, 100.0);
  Draws draws(5);
  const double held = coverage(std::numbers::e, [&] {
    std::vector<Block> blocks(60);
    for (Block& block : blocks) {
      const double difficulty = draws.normal();
      block = {{censored_at(limit, std::exp(1 + 4 * difficulty))},
               {censored_at(limit, std::exp(2 * difficulty))}};
    }
    return paired_estimate(blocks, Contrast::ratio, 0.95, Effect::varying);
  });
  CHECK(held > 0.94);
}

TEST_CASE("a side that is mostly censored gives a bound on the ratio, never a value") {
  const Sample finished = exact({10, 20, 25, 40, 50, 80, 100});
  Sample stopped(7, {1000, true});
  stopped[0] = {900};
  const Estimate above = paired_estimate(pairs(stopped, finished), Contrast::ratio, 0.95);
  CHECK(above.bound == Bound::at_least);
  CHECK_THAT(above.value, WithinRel(25, 1e-12));
  CHECK(above.low >= 10);
  CHECK(std::isinf(above.high));

  const Estimate below = paired_estimate(pairs(finished, stopped), Contrast::ratio, 0.95);
  CHECK(below.bound == Bound::at_most);
  CHECK_THAT(below.value, WithinRel(0.04, 1e-12));
  CHECK(below.low == 0);

  stopped[0].is_censored = true;
  CHECK(std::isnan(paired_estimate(pairs(stopped, stopped), Contrast::ratio, 0.95).value));
}

}  // namespace ochre::analysis
