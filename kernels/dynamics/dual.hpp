// Forward automatic differentiation: a number that carries its derivatives along a few directions.
#pragma once

#include <array>
#include <cmath>
#include <utility>

#include "kernels/lane_math.hpp"

namespace ochre::dynamics {

/// The array of make(0) to make(count - 1), with no loop to keep a loop around it from vectorising.
template <int count, class Make>
constexpr auto array_of(const Make& make) {
  return [&]<int... i>(std::integer_sequence<int, i...>) { return std::array{make(i)...}; }
  (std::make_integer_sequence<int, count>{});
}

template <int directions>
struct Dual {
  double value;
  std::array<double, directions> slopes;

  /// f(this), given f and its derivative here.
  Dual chained(double result, double derivative) const {
    return {result, array_of<directions>([&](int i) { return derivative * slopes[i]; })};
  }

  friend Dual operator+(const Dual& p, const Dual& q) {
    return {p.value + q.value,
            array_of<directions>([&](int i) { return p.slopes[i] + q.slopes[i]; })};
  }
  friend Dual operator*(const Dual& p, const Dual& q) {
    return {p.value * q.value, array_of<directions>([&](int i) {
              return p.value * q.slopes[i] + q.value * p.slopes[i];
            })};
  }
  friend Dual operator+(const Dual& p, double number) { return p.chained(p.value + number, 1); }
  friend Dual operator*(double number, const Dual& p) {
    return p.chained(number * p.value, number);
  }
  friend Dual operator/(double number, const Dual& p) {
    const double inverse = 1 / p.value;
    return p.chained(number * inverse, -number * inverse * inverse);
  }
  friend Dual operator-(const Dual& p) { return -1 * p; }
  friend Dual operator-(const Dual& p, const Dual& q) { return p + -q; }
  friend Dual operator-(const Dual& p, double number) { return p + -number; }
  friend Dual operator+(double number, const Dual& p) { return p + number; }
  friend Dual operator-(double number, const Dual& p) { return -p + number; }

  friend Dual abs(const Dual& p) {
    return p.chained(std::abs(p.value), std::copysign(1.0, p.value));
  }

  friend std::array<Dual, 2> cos_and_sin(const Dual& angle) {
    const double half_turns = angle.value * std::numbers::inv_pi;
    const double whole = lane::nearest(half_turns);
    const double sign = 1 - 2 * std::abs(whole - 2 * lane::nearest(whole / 2));
    const double cos = sign * lane::cos_pi(half_turns - whole);
    const double sin = sign * lane::sin_pi(half_turns - whole);
    return {angle.chained(cos, -sin), angle.chained(sin, cos)};
  }
};

}  // namespace ochre::dynamics
