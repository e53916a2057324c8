// Estimates with their intervals. Rates are observations, or pairs of them, a second.

#include <algorithm>

#include "analysis/statistics/line_fit.hpp"
#include "analysis/statistics/location.hpp"
#include "analysis/statistics/paired.hpp"
#include "benchmarks/family.hpp"

namespace ochre::benchmarks {
namespace {

using namespace analysis;

constexpr double confidence = 0.95;

const Group group{"statistics", {"count"}};
const Cases counts{{100}, {10'000}};

/// Uniform from 1 to 2, and censored at `limit`.
Observation observe(std::int64_t position, double limit = 2) {
  const double value = 1 + stream.uniform(position);
  return {std::min(value, limit), value > limit};
}

template <class Estimator>
void add_location(const std::string& name, Estimator estimate) {
  group.add(name, counts, [=](benchmark::State& state) {
    Sample sample;
    for (std::int64_t i = 0; i < state.range(0); ++i) sample.push_back(observe(i));
    repeat(state, sample.size(), [&] { return estimate(sample); });
  });
}

void add_paired(const std::string& name, double limit) {
  group.add(name, counts, [=](benchmark::State& state) {
    std::vector<Block> blocks;
    blocks.reserve(state.range(0));
    for (std::int64_t i = 0; i < state.range(0); ++i)
      blocks.push_back({{observe(2 * i, limit)}, {observe(2 * i + 1, limit)}});
    repeat(state, blocks.size(),
           [&] { return paired_estimate(blocks, Contrast::ratio, confidence); });
  });
}

void line_fit(benchmark::State& state) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (std::int64_t i = 0; i < state.range(0); ++i) {
    xs.push_back(static_cast<double>(i));
    ys.push_back(xs.back() + observe(i).value);
  }
  repeat(state, xs.size(), [&] { return fitted_slope(xs, ys); });
}

[[maybe_unused]] const bool are_added = [] {
  add_location("mean", [](const Sample& sample) { return mean_estimate(sample, confidence); });
  add_location("median", [](const Sample& sample) {
    return median_estimate(RankedSample(sample), confidence);
  });
  add_paired("paired", 2);
  add_paired("paired_censored", 1.8);
  group.add("line_fit", counts, line_fit);
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
