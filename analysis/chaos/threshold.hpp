// The noise levels at which the largest Lyapunov exponent crosses zero.
//
// The exponent need not rise steadily with noise, so every clear change of sign in a sweep is a
// crossing. A sweep is seldom fine enough to interpolate, so each is narrowed down with fresh
// orbits, until their noise stops that. A line through the last of them gives the level and its
// interval.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

struct Probe {
  double sigma;
  Estimate exponent;
};

struct Crossing {
  Estimate sigma;
  bool rises;
};

/// Measures the exponent at each of some noise levels, independently of any earlier call.
using MeasureExponents = std::function<std::vector<Estimate>(std::span<const double> sigmas)>;

/// `sweep` is in rising order of noise.
std::vector<Crossing> crossings(std::span<const Probe> sweep, const MeasureExponents& measure);

/// 1 or -1 if the exponent is clearly on that side of zero, by 1.5 times its 95% margin, and
/// otherwise 0.
int clear_sign(const Estimate& exponent);

}  // namespace ochre::analysis
