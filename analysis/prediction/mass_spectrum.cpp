#include "analysis/prediction/mass_spectrum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

/// Where a falling function of the iterations reaches a level.
template <class Falling>
double time_when(const Falling& falling, double level) {
  double high = 1;
  while (falling(high) > level && high < 1e300) high *= high < 1e20 ? 16 : 1e5;
  double low = std::max(high / 1e5, 1.0);
  for (int halving = 0; halving < 16; ++halving) {
    const double middle = std::sqrt(low) * std::sqrt(high);
    (falling(middle) > level ? low : high) = middle;
  }
  return high;
}

/// E|X - mean| / 2 for a Poisson variable: mean times the probability of its mode.
double half_mean_deviation(double mean) {
  if (mean > 20) return std::sqrt(mean / (2 * std::numbers::pi));
  double probability = portable::exp(-mean);
  for (int k = 1; k <= mean; ++k) probability *= mean / k;
  return mean * probability;
}

}  // namespace

void MassSpectrum::add(double mass) {
  if (mass <= 0) {
    ++massless_;
    return;
  }
  // The exponent and the first four bits after it.
  const auto level = [](double value) { return std::bit_cast<std::uint64_t>(value) >> 48; };
  const std::size_t depth = level(2) - level(std::min(mass, 2.0));
  if (depth >= bins_.size()) bins_.resize(depth + 1);
  ++bins_[depth].pixels;
  bins_[depth].mass += mass;
}

template <class Term>
double MassSpectrum::sum(const Term& term) const {
  double total = 0;
  for (const auto& [pixels, mass] : bins_) {
    if (pixels > 0) total += pixels * term(mass / pixels);
  }
  return total;
}

double MassSpectrum::unlit(double iterations) const {
  return massless_ + sum([&](double mass) {
           return iterations * mass < 40 ? portable::exp(-iterations * mass) : 0;
         });
}

double MassSpectrum::time_to_leave(double pixels) const {
  return time_when([&](double iterations) { return unlit(iterations); }, pixels);
}

double MassSpectrum::time_to_light_all() const {
  // The integral over time of the chance that some pixel is still unlit.
  constexpr int steps = 100;
  const double step = time_to_leave(0.001) / steps;
  double time = 0;
  for (int i = 0; i < steps; ++i) {
    const double iterations = (i + 0.5) * step;
    const double log_all_lit = sum([&](double mass) {
      return iterations * mass < 40
                 ? portable::log(std::max(1 - portable::exp(-iterations * mass), 1e-300))
                 : 0;
    });
    time += step * (1 - portable::exp(log_all_lit));
  }
  return std::max(time, 1.0);
}

double MassSpectrum::total_variation(double iterations) const {
  // The factor turns Poisson spread into binomial, which matters only for a heavy pixel.
  return sum([&](double mass) {
           return half_mean_deviation(iterations * mass) * std::sqrt(std::max(1 - mass, 0.0));
         }) /
         iterations;
}

double MassSpectrum::time_to_come_within(double distance) const {
  return time_when([&](double iterations) { return total_variation(iterations); }, distance);
}

}  // namespace ochre::analysis
