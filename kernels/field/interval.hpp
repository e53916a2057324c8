// Interval arithmetic that holds every value which the same arithmetic gives at points.
//
// Rounding to nearest is monotonic. So the ends of a sum, product, quotient or root, rounded as
// usual, bound the rounded results between them, and need no outward rounding.
#pragma once

#include "kernels/field/elementary.hpp"

namespace ochre::field {

template <class Real>
struct Interval {
  /// The grades of `doubt`. It is a real so that vectors can carry it beside the ends.
  static constexpr Real never_nan = 0;
  static constexpr Real maybe_nan = 1;
  static constexpr Real always_nan = 2;

  Real lo;  ///< The ends hold the values that are not NaN.
  Real hi;
  Real doubt = never_nan;

  static Interval of(Real value) {
    const bool is_nan = std::isnan(value);
    return {is_nan ? 0 : value, is_nan ? 0 : value, is_nan ? always_nan : never_nan};
  }

  bool is_defined() const { return doubt == never_nan; }
  bool is_bounded() const { return hi - lo < infinity<Real>; }
  bool is_single() const { return lo == hi && is_defined(); }
  /// Inside means negative, so NaN is outside.
  bool is_inside() const { return hi < 0 && is_defined(); }
  bool is_outside() const { return lo >= 0 || doubt == always_nan; }
  Real centre() const { return lo / 2 + hi / 2; }
  Real magnitude() const { return greater(-lo, hi); }
  bool contains(Real value) const {
    return std::isnan(value) ? !is_defined() : doubt != always_nan && lo <= value && value <= hi;
  }

  /// Anything at all, unless `holds`. Infinite operands end here, as they can give NaN.
  Interval provided(bool holds) const {
    return {holds ? lo : -infinity<Real>, holds ? hi : infinity<Real>,
            greater(doubt, holds ? never_nan : maybe_nan)};
  }
  Interval widened(Real margin) const { return {lo - margin, hi + margin, doubt}; }
  Interval joined(const Interval& other) const {
    return {lesser(lo, other.lo), greater(hi, other.hi), doubt == other.doubt ? doubt : maybe_nan};
  }
  Interval within(Real low, Real high) const {
    return {clamped(lo, low, high), clamped(hi, low, high), doubt};
  }
  /// Its part in the domain of a root or a logarithm.
  Interval not_negative() const {
    const Real lost = hi < 0 ? always_nan : lo < 0 ? maybe_nan : never_nan;
    return {greater(lo, Real(0)), greater(hi, Real(0)), greater(doubt, lost)};
  }

  static Interval spanning(Real p, Real q, Real r, Real s, const Interval& a, const Interval& b) {
    return {lesser(lesser(p, q), lesser(r, s)), greater(greater(p, q), greater(r, s)),
            greater(a.doubt, b.doubt)};
  }

  friend Interval operator-(const Interval& a) { return {-a.hi, -a.lo, a.doubt}; }
  friend Interval operator+(const Interval& a, const Interval& b) {
    const Interval sum{a.lo + b.lo, a.hi + b.hi, greater(a.doubt, b.doubt)};
    return sum.provided(sum.is_bounded());
  }
  friend Interval operator-(const Interval& a, const Interval& b) { return a + -b; }
  friend Interval operator*(const Interval& a, const Interval& b) {
    return spanning(a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi, a, b)
        .provided(a.is_bounded() & b.is_bounded());
  }
  friend Interval operator/(const Interval& a, const Interval& b) {
    return spanning(a.lo / b.lo, a.lo / b.hi, a.hi / b.lo, a.hi / b.hi, a, b)
        .provided(a.is_bounded() & b.is_bounded() & ((b.lo > 0) | (b.hi < 0)));
  }
};

}  // namespace ochre::field
