// Forward automatic differentiation: a number that carries its derivatives along a few directions.
// Its value can be held to a lower precision, as a computer with shorter numbers would hold it.
#pragma once

#include <array>
#include <cmath>
#include <utility>

#include "kernels/lane_math.hpp"

namespace ochre {

/// The array of make(0) to make(count - 1), with no loop to keep a loop around it from vectorising.
template <int count, class Make>
constexpr auto array_of(const Make& make) {
  return [&]<int... i>(std::integer_sequence<int, i...>) { return std::array{make(i)...}; }
  (std::make_integer_sequence<int, count>{});
}

struct FullPrecision {
  int bits = 53;

  double operator()(double x) const { return x; }
};

/// Rounds to a significand of under 53 bits: to the nearest, and from a tie to the even one.
struct LowPrecision {
  int bits;

  double operator()(double x) const {
    const int dropped = 53 - bits;
    const std::uint64_t mask = (std::uint64_t{1} << dropped) - 1;
    const auto word = std::bit_cast<std::uint64_t>(x);
    return std::bit_cast<double>((word + mask / 2 + (word >> dropped & 1)) & ~mask);
  }
};

template <int directions, class Precision = FullPrecision>
struct Dual {
  double value;
  std::array<double, directions> slopes{};
  Precision round{};

  // These copy member by member: GCC does not vectorise a loop that copies a whole struct.

  /// f(this), given f and its derivative here.
  Dual chained(double result, double derivative) const {
    return {round(result),
            array_of<directions>([&](int i) { return derivative * slopes[i]; }),
            {round.bits}};
  }
  /// f(this, other), given f and both its derivatives.
  Dual chained(const Dual& other, double result, double by_this, double by_other) const {
    return {round(result),
            array_of<directions>(
                [&](int i) { return by_this * slopes[i] + by_other * other.slopes[i]; }),
            {round.bits}};
  }

  friend Dual operator+(const Dual& p, const Dual& q) {
    return p.chained(q, p.value + q.value, 1, 1);
  }
  friend Dual operator-(const Dual& p, const Dual& q) {
    return p.chained(q, p.value - q.value, 1, -1);
  }
  friend Dual operator*(const Dual& p, const Dual& q) {
    return p.chained(q, p.value * q.value, q.value, p.value);
  }
  friend Dual operator+(const Dual& p, double number) { return p.chained(p.value + number, 1); }
  friend Dual operator+(double number, const Dual& p) { return p + number; }
  friend Dual operator-(const Dual& p, double number) { return p + -number; }
  friend Dual operator-(double number, const Dual& p) { return p.chained(number - p.value, -1); }
  friend Dual operator*(double number, const Dual& p) {
    return p.chained(number * p.value, number);
  }
  friend Dual operator-(const Dual& p) { return -1 * p; }
  friend Dual operator/(double number, const Dual& p) {
    return p.chained(number / p.value, -number / (p.value * p.value));
  }

  friend Dual operator/(const Dual& p, const Dual& q) { return p * (1 / q); }
  friend bool operator<(const Dual& p, const Dual& q) { return p.value < q.value; }

  /// Flat at zero, as suits the root of a sum of squares.
  friend Dual sqrt(const Dual& p) {
    const double root = std::sqrt(p.value);
    return p.chained(root, root == 0 ? 0 : 0.5 / root);
  }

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

}  // namespace ochre
