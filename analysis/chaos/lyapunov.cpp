#include "analysis/chaos/lyapunov.hpp"

#include <algorithm>

#include "analysis/statistics/distributions.hpp"

namespace ochre::analysis {
namespace {

/// In e-folds, around one of the flows' attractors.
constexpr double most_change_in_speed = 4;

double size_of(const Estimate& exponent) { return std::abs(exponent.value); }

}  // namespace

std::vector<Estimate> lyapunov_spectrum(const dynamics::Scheme& scheme,
                                        std::span<const OrbitSurvey> surveys) {
  struct Batch {
    double time = 0;
    dynamics::State growth{};
  };
  std::size_t blocks = 0;
  for (const OrbitSurvey& orbit : surveys) blocks += orbit.blocks.size();
  if (blocks == 0) return {};
  std::vector<Batch> batches(std::min<std::size_t>(blocks, 32));
  Batch whole;
  std::size_t number = 0;
  for (const OrbitSurvey& orbit : surveys) {
    for (const OrbitBlock& block : orbit.blocks) {
      for (Batch* batch : {&batches[number * batches.size() / blocks], &whole}) {
        batch->time += block.steps * scheme.time_step;
        for (int i = 0; i < 3; ++i) batch->growth[i] += block.growth[i];
      }
      ++number;
    }
  }

  std::vector<Estimate> spectrum;
  const auto count = static_cast<double>(batches.size());
  for (int i = 0; i < scheme.system->dimensions(); ++i) {
    const double rate = whole.growth[i] / whole.time;
    double squares = 0;
    for (const Batch& batch : batches)
      squares += (batch.growth[i] - rate * batch.time) * (batch.growth[i] - rate * batch.time);
    const double margin = count < 2 ? NAN
                                    : portable_t95(batches.size() - 1) *
                                          std::sqrt(squares * count / (count - 1)) / whole.time;
    spectrum.push_back({rate, rate - margin, rate + margin});
  }
  if (scheme.system->is_flow()) {
    // The change in speed from end to end of an orbit counts as growth along the flow. On a limit
    // cycle it can be much the same in every orbit, and so not show in their scatter.
    const auto used = std::ranges::count_if(
        surveys, [](const OrbitSurvey& orbit) { return !orbit.blocks.empty(); });
    const double ends = most_change_in_speed * static_cast<double>(used) / whole.time;
    Estimate& along = *std::ranges::min_element(spectrum, {}, size_of);
    along.low -= ends;
    along.high += ends;
  }
  std::ranges::sort(spectrum, std::greater{}, &Estimate::value);
  return spectrum;
}

double kaplan_yorke(std::span<const Estimate> spectrum) {
  const auto nearest = std::ranges::min_element(spectrum, {}, size_of);
  double dimension = 0;
  double sum = 0;
  for (const Estimate& estimate : spectrum) {
    const bool is_zero = &estimate == &*nearest && estimate.has_interval() && !estimate.excludes(0);
    const double exponent = is_zero ? 0 : estimate.value;
    if (sum + exponent < 0) return dimension - sum / exponent;
    sum += exponent;
    ++dimension;
  }
  return dimension;
}

}  // namespace ochre::analysis
