#include "analysis/statistics/paired.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

#include "analysis/statistics/distributions.hpp"
#include "analysis/statistics/location.hpp"

namespace ochre::analysis {
namespace {

double scaled(double value, Contrast contrast) {
  return contrast == Contrast::ratio ? std::log(value) : value;
}

Estimate mean_difference(const std::vector<Block>& blocks, Contrast contrast, double confidence) {
  Sample differences;
  for (const Block& block : blocks) {
    double sum = 0;
    for (std::size_t i = 0; i < block.candidate.size(); ++i) {
      sum += scaled(block.candidate[i].value, contrast) - scaled(block.baseline[i].value, contrast);
    }
    differences.push_back({sum / static_cast<double>(block.candidate.size())});
  }
  return mean_estimate(differences, confidence);
}

/// Lower and upper bounds on the pairs' differences, each sorted. An exact difference is in both.
struct Signs {
  std::vector<double> floors;
  std::vector<double> ceilings;
  std::size_t pairs = 0;

  Signs mirrored() const {
    const auto image = [](const std::vector<double>& sorted) {
      std::vector<double> negated(sorted.size());
      std::transform(sorted.rbegin(), sorted.rend(), negated.begin(), std::negate{});
      return negated;
    };
    return {image(ceilings), image(floors), pairs};
  }

  /// The least shift that the sign test does not reject as too small, at this one-sided level.
  double least_plausible(double tail, Effect effect = Effect::constant) const {
    const auto is_too_small = [&](double bound) {  // Of a shift just under it.
      const std::size_t above = floors.end() - std::ranges::lower_bound(floors, bound);
      const std::size_t below = effect == Effect::varying
                                    ? pairs - above
                                    : std::ranges::lower_bound(ceilings, bound) - ceilings.begin();
      if (tail == 0.5) return below < above;
      return (fewer_heads_than(below, above + below) + fewer_heads_than(below + 1, above + below)) /
                 2 <
             tail;
    };
    std::vector<double> bounds;
    std::ranges::merge(floors, ceilings, std::back_inserter(bounds));
    const auto plausible = std::partition_point(bounds.begin(), bounds.end(), is_too_small);
    return plausible == bounds.begin() ? -HUGE_VAL : plausible[-1];
  }

  /// The least that the median of all the differences can be.
  double least_median() const {
    if (floors.size() <= pairs / 2) return -HUGE_VAL;
    return (floors[floors.size() - 1 - pairs / 2] + floors[floors.size() - 1 - (pairs - 1) / 2]) /
           2;
  }
};

Estimate median_difference(const std::vector<Block>& blocks, Contrast contrast, double confidence,
                           Effect effect) {
  Signs signs{{}, {}, blocks.size()};
  for (const Block& block : blocks) {
    const Observation candidate = median(block.candidate);
    const Observation baseline = median(block.baseline);
    const double difference = scaled(candidate.value, contrast) - scaled(baseline.value, contrast);
    if (!baseline.is_censored) signs.floors.push_back(difference);
    if (!candidate.is_censored) signs.ceilings.push_back(difference);
  }
  std::ranges::sort(signs.floors);
  std::ranges::sort(signs.ceilings);
  const Signs mirror = signs.mirrored();
  const double tail = (1 - confidence) / 2;
  Estimate estimate{
      (signs.least_plausible(0.5) - mirror.least_plausible(0.5)) / 2,  // Where signs balance.
      signs.least_plausible(tail, effect), -mirror.least_plausible(tail, effect)};

  // With half of one side censored, the pairs themselves bound the median on one side only.
  const double least = signs.least_median();
  const double most = -mirror.least_median();
  if (std::isinf(least) && std::isinf(most)) return {};
  estimate.value = std::clamp(estimate.value, least, most);
  if (std::isfinite(least) && std::isinf(most)) {
    estimate = {least, std::min(estimate.low, least), HUGE_VAL, Bound::at_least};
  } else if (std::isinf(least) && std::isfinite(most)) {
    estimate = {most, -HUGE_VAL, std::max(estimate.high, most), Bound::at_most};
  }
  if (!std::isfinite(estimate.value)) return {};
  if (std::isinf(estimate.low) && std::isinf(estimate.high)) estimate.low = estimate.high = NAN;
  return estimate;
}

}  // namespace

bool is_censored(const std::vector<Block>& blocks) {
  return std::any_of(blocks.begin(), blocks.end(), [](const Block& block) {
    return count_censored(block.candidate) + count_censored(block.baseline) > 0;
  });
}

Estimate paired_estimate(const std::vector<Block>& blocks, Contrast contrast, double confidence,
                         Effect effect) {
  Estimate estimate = is_censored(blocks) ? median_difference(blocks, contrast, confidence, effect)
                                          : mean_difference(blocks, contrast, confidence);
  if (contrast == Contrast::ratio) {
    for (double* number : {&estimate.value, &estimate.low, &estimate.high})
      *number = std::exp(*number);
  }
  return estimate;
}

}  // namespace ochre::analysis
