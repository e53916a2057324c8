// The elementary functions over all numbers, with no branch or call, so that loops over them
// vectorise. They give the same bits on every platform, and the sign of a zero never matters.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>
#include <numbers>

#include "kernels/lane_math.hpp"

namespace ochre::field {

template <class Real>
inline constexpr Real infinity = std::numeric_limits<Real>::infinity();
template <class Real>
inline constexpr Real epsilon = std::numeric_limits<Real>::epsilon();
template <class Real>
inline constexpr Real undefined = std::numeric_limits<Real>::quiet_NaN();

/// Stands for zero where only a sign will do. It survives rounding to a float.
inline constexpr float hair = std::numeric_limits<float>::min();

/// The second, if either is NaN.
template <std::floating_point Real>
Real lesser(Real a, Real b) {
  return a < b ? a : b;
}

template <std::floating_point Real>
Real greater(Real a, Real b) {
  return a > b ? a : b;
}

/// NaN stays.
template <std::floating_point Real>
Real clamped(Real x, Real low, Real high) {
  return lesser(high, greater(low, x));
}

/// sin(x + quarters pi / 2). Far from zero it is good to about the spacing of the numbers near x.
template <int quarters, std::floating_point Real>
Real shifted_sine(Real x) {
  // Cody and Waite: pi / 2 in parts so short that their multiples are exact.
  constexpr auto leading = [](double value, int bits) {
    const auto scale = static_cast<double>(std::int64_t{1} << bits);
    return static_cast<double>(static_cast<std::int64_t>(value * scale)) / scale;
  };
  constexpr int part_bits = lane::fraction_bits<Real> / 2 - 1;
  constexpr double right_angle = std::numbers::pi / 2;
  constexpr double first = leading(right_angle, part_bits);
  constexpr double second = leading(right_angle - first, 2 * part_bits);
  constexpr double third = right_angle - first - second + 6.123233995736766e-17;

  const Real count = std::floor(x * Real(1 / right_angle) + Real(0.5));
  const Real rest = x - count * Real(first) - count * Real(second) - count * Real(third);
  const Real half_turns = clamped(rest * std::numbers::inv_pi_v<Real>, Real(-0.3), Real(0.3));
  const Real halves = (count + quarters) / 2;
  const Real size =
      halves == std::floor(halves) ? lane::sin_pi(half_turns) : lane::cos_pi(half_turns);
  return halves - 2 * std::floor(halves / 2) < 1 ? size : -size;
}

/// Results too small to be normal are zero.
template <std::floating_point Real>
Real exponential(Real x) {
  constexpr Real top = std::numeric_limits<Real>::max_exponent * std::numbers::ln2 - 1e-4;
  constexpr Real bottom = (std::numeric_limits<Real>::min_exponent - 1) * std::numbers::ln2 + 1e-4;
  const Real inner = lane::exp(x);
  return x < bottom ? 0 : x <= top ? inner : x * infinity<Real>;
}

template <std::floating_point Real>
Real logarithm(Real x) {
  constexpr int boost = 60;
  const bool is_subnormal = x < std::numeric_limits<Real>::min();
  const Real inner = lane::log(is_subnormal ? x * Real(std::int64_t{1} << boost) : x) -
                     (is_subnormal ? boost * std::numbers::ln2_v<Real> : 0);
  const Real positive = x < infinity<Real> ? inner : x;
  return x > 0 ? positive : x == 0 ? -infinity<Real> : undefined<Real>;
}

/// The angle of (x, y), over -pi and up to pi. That of the origin is zero.
template <std::floating_point Real>
Real angle_of(Real y, Real x) {
  constexpr std::size_t terms = sizeof(Real) == 4 ? 9 : 20;
  constexpr auto gregory =
      lane::series<Real, terms>(1, [](double n) { return (1 - 2 * n) / (2 * n + 1); });
  constexpr Real pi = std::numbers::pi_v<Real>;
  const Real rise = std::abs(y);
  const Real run = std::abs(x);
  const bool is_steep = rise > run;
  const Real ratio = (is_steep ? run : rise) / (is_steep ? rise : run);
  const Real tangent = rise == run ? lesser(rise * infinity<Real>, Real(1)) : ratio;
  const bool is_wide = tangent > std::numbers::sqrt2_v<Real> - 1;
  const Real small = is_wide ? (tangent - 1) / (tangent + 1) : tangent;
  const Real octant = (is_wide ? pi / 4 : 0) + small * lane::polynomial(gregory, small * small);
  const Real quadrant = rise + run == 0 ? 0 : is_steep ? pi / 2 - octant : octant;
  const Real half = x < 0 ? pi - quadrant : quadrant;
  return y < 0 ? -half : half;
}

}  // namespace ochre::field
