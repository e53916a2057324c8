// Every operation of the engine, each defined once for all the evaluators:
//
// - `of` gives its value at numbers, and its range over intervals;
// - `partials` gives its derivative by each operand, from the result and the operands, at numbers
//   and over intervals alike;
// - `choice`, if it passes on one of its operands, says which one a region leaves.
//
// NaN passes through all of them, except a test and the branch that a selection leaves out.
#pragma once

#include <array>
#include <optional>
#include <tuple>

#include "kernels/field/interval.hpp"

namespace ochre::field {
namespace op {

template <class T>
concept Number = std::floating_point<T>;

/// A number, or the interval that holds it alone.
template <class T>
T exactly(double value) {
  if constexpr (Number<T>)
    return value;
  else
    return T::of(value);
}

/// The derivative where a function may jump. At a point it is taken to be on one side.
template <Number R>
R jump(R /*result*/) {
  return 0;
}
template <class R>
Interval<R> jump(const Interval<R>& result) {
  return Interval<R>{0, 0}.provided(result.is_single());
}

/// a / b, where |a| <= |b| and 0 / 0 counts as 0.
template <Number R>
R share(R a, R b) {
  return b == 0 ? 0 : a / b;
}
template <class R>
Interval<R> share(const Interval<R>& a, const Interval<R>& b) {
  const Interval<R> ratio = (a / b).within(a.lo < 0 ? -1 : 0, a.hi > 0 ? 1 : 0);
  return {ratio.lo, ratio.hi};
}

template <int count>
struct Takes {
  static constexpr int arity = count;
  /// Its gradient is always that of one operand.
  static constexpr bool blends = false;
};

/// Gives a where c is negative, and otherwise b. If they meet, they are equal where c is zero.
template <bool do_meet>
struct Branch : Takes<3> {
  static constexpr bool blends = do_meet;

  template <Number R>
  static R of(R c, R a, R b) {
    return c < 0 ? a : b;
  }
  template <class R>
  static Interval<R> of(const Interval<R>& c, const Interval<R>& a, const Interval<R>& b) {
    const auto either = [&](R first, R second, R both) {
      return c.is_inside() ? first : c.is_outside() ? second : both;
    };
    return {either(a.lo, b.lo, lesser(a.lo, b.lo)), either(a.hi, b.hi, greater(a.hi, b.hi)),
            either(a.doubt, b.doubt, a.doubt == b.doubt ? a.doubt : Interval<R>::maybe_nan)};
  }
  template <class T>
  static std::array<T, 3> partials(T /*result*/, T c, T /*a*/, T /*b*/) {
    const T first = of(c, exactly<T>(1), exactly<T>(0));
    return {do_meet ? exactly<T>(0) : jump(first), first, exactly<T>(1) - first};
  }
  template <class I>
  static std::optional<int> choice(bool /*is_sign_enough*/, I c, I /*a*/, I /*b*/) {
    if (c.is_inside()) return 1;
    if (c.is_outside()) return 2;
    return {};
  }
};
using Select = Branch<false>;
using Join = Branch<true>;

struct Negate : Takes<1> {
  static auto of(const auto& a) { return -a; }
  template <class T>
  static std::array<T, 1> partials(T /*result*/, T /*a*/) {
    return {exactly<T>(-1)};
  }
};

struct Add : Takes<2> {
  static auto of(const auto& a, const auto& b) { return a + b; }
  template <class T>
  static std::array<T, 2> partials(T /*result*/, T /*a*/, T /*b*/) {
    return {exactly<T>(1), exactly<T>(1)};
  }
};

struct Subtract : Takes<2> {
  static auto of(const auto& a, const auto& b) { return a - b; }
  template <class T>
  static std::array<T, 2> partials(T /*result*/, T /*a*/, T /*b*/) {
    return {exactly<T>(1), exactly<T>(-1)};
  }
};

struct Multiply : Takes<2> {
  static auto of(const auto& a, const auto& b) { return a * b; }
  template <class T>
  static std::array<T, 2> partials(T /*result*/, T a, T b) {
    return {b, a};
  }
};

struct Divide : Takes<2> {
  /// The sum turns -0 into 0.
  template <Number R>
  static R of(R a, R b) {
    return a / (b + 0);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a, const Interval<R>& b) {
    return a / b;
  }
  template <class T>
  static std::array<T, 2> partials(T result, T /*a*/, T b) {
    return {exactly<T>(1) / b, -result / b};
  }
};

struct Abs : Takes<1> {
  template <Number R>
  static R of(R a) {
    return std::abs(a);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a) {
    return {greater(greater(a.lo, -a.hi), R(0)), a.magnitude(), a.doubt};
  }
  template <class T>
  static std::array<T, 1> partials(T /*result*/, T a) {
    return {Select::of(a, exactly<T>(-1), exactly<T>(1))};
  }
};

struct Square : Takes<1> {
  template <Number R>
  static R of(R a) {
    return a * a;
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a) {
    const Interval<R> size = Abs::of(a);
    return {of(size.lo), of(size.hi), a.doubt};
  }
  template <class T>
  static std::array<T, 1> partials(T /*result*/, T a) {
    return {a + a};
  }
};

struct Sqrt : Takes<1> {
  template <Number R>
  static R of(R a) {
    return std::sqrt(a);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a) {
    const Interval<R> part = a.not_negative();
    return {of(part.lo), of(part.hi), part.doubt};
  }
  template <class T>
  static std::array<T, 1> partials(T result, T /*a*/) {
    return {exactly<T>(0.5) / result};
  }
};

/// The root of a sum of squares. As one operation, its slope stays bounded at zero.
template <int count>
struct Length : Takes<count> {
  static auto of(const auto&... a) { return Sqrt::of((... + Square::of(a))); }
  template <class T>
  static std::array<T, count> partials(T result, auto... a) {
    return {share(a, result)...};
  }
};

struct Min : Takes<2> {
  static constexpr bool blends = true;

  template <Number R>
  static R of(R a, R b) {
    return std::isnan(a) ? a : lesser(a, b);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a, const Interval<R>& b) {
    return {lesser(a.lo, b.lo), lesser(a.hi, b.hi), greater(a.doubt, b.doubt)};
  }
  template <class T>
  static std::array<T, 2> partials(T /*result*/, T a, T b) {
    const T first = Select::of(a - b, exactly<T>(1), exactly<T>(0));
    return {first, exactly<T>(1) - first};
  }
  /// If only the result's sign is used, a positive operand never matters.
  template <class I>
  static std::optional<int> choice(bool is_sign_enough, I a, I b) {
    const auto beats = [&](const I& kept, const I& other) {
      return other.is_defined() &&
             (kept.hi <= other.lo || (is_sign_enough && (other.lo > 0 || kept.hi < 0)));
    };
    if (beats(a, b)) return 0;
    if (beats(b, a)) return 1;
    return {};
  }
};

struct Max : Takes<2> {
  static constexpr bool blends = true;

  template <Number R>
  static R of(R a, R b) {
    return std::isnan(a) ? a : greater(a, b);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a, const Interval<R>& b) {
    return -Min::of(-a, -b);
  }
  template <class T>
  static std::array<T, 2> partials(T result, T a, T b) {
    return Min::partials(-result, -a, -b);
  }
  template <class I>
  static std::optional<int> choice(bool is_sign_enough, I a, I b) {
    return Min::choice(is_sign_enough, -a, -b);
  }
};

/// Decides whether a < 0, or a <= 0. The result is a, but never NaN or within a hair of zero, so
/// that negating it gives the opposite answer everywhere. It is monotonic, which intervals rely on.
template <bool holds_at_zero>
struct Test : Takes<1> {
  template <Number R>
  static R of(R a) {
    const R held = lesser(a, R(-hair));
    const R failed = greater(lesser(a, infinity<R>), R(hair));
    return (holds_at_zero ? a <= 0 : a < 0) ? held : failed;
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a) {
    const R lo = of(a.lo);
    const R hi = of(a.hi);
    return {a.doubt == a.always_nan ? infinity<R> : lo, a.is_defined() ? hi : infinity<R>};
  }
  template <class T>
  static std::array<T, 1> partials(T /*result*/, T /*a*/) {
    return {exactly<T>(1)};
  }
};
using Below = Test<false>;
using AtMost = Test<true>;

struct Floor : Takes<1> {
  template <Number R>
  static R of(R a) {
    return std::floor(a);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a) {
    return {of(a.lo), of(a.hi), a.doubt};
  }
  template <class T>
  static std::array<T, 1> partials(T result, T /*a*/) {
    return {jump(result)};
  }
};

// The rest are approximations, which are monotonic only to a few roundings. Hence the margins.

/// sin(a + quarters pi / 2)
template <int quarters>
struct Sine : Takes<1> {
  template <Number R>
  static R of(R a) {
    return shifted_sine<quarters>(a);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a) {
    const R margin = 4 * epsilon<R> * a.magnitude();
    const auto passes = [&](R phase) {
      const auto turns = [&](R angle) {
        return std::floor(angle * R(0.5 / std::numbers::pi) + phase);
      };
      return turns(a.lo - margin) != turns(a.hi + margin);
    };
    const R first = of(a.lo);
    const R last = of(a.hi);
    const Interval<R> range{passes(R(quarters + 1) / 4) ? -1 : lesser(first, last),
                            passes(R(quarters - 1) / 4) ? 1 : greater(first, last), a.doubt};
    return range.widened(margin + 8 * epsilon<R>).provided(a.is_bounded()).within(-1, 1);
  }
  template <class T>
  static std::array<T, 1> partials(T /*result*/, T a) {
    return {Sine<quarters + 1>::of(a)};
  }
};
using Sin = Sine<0>;
using Cos = Sine<1>;

struct Exp : Takes<1> {
  template <Number R>
  static R of(R a) {
    return exponential(a);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a) {
    constexpr R margin = 2 * epsilon<R> * std::numeric_limits<R>::max_exponent;
    return {of(a.lo) * (1 - margin), of(a.hi) * (1 + margin), a.doubt};
  }
  template <class T>
  static std::array<T, 1> partials(T result, T /*a*/) {
    return {result};
  }
};

struct Log : Takes<1> {
  template <Number R>
  static R of(R a) {
    return logarithm(a);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& a) {
    const Interval<R> part = a.not_negative();
    const auto moved = [](R end, R way) { return end * (1 + (end < 0 ? -way : way) * epsilon<R>); };
    return {moved(of(part.lo), -8), moved(of(part.hi), 8), part.doubt};
  }
  template <class T>
  static std::array<T, 1> partials(T /*result*/, T a) {
    return {exactly<T>(1) / a};
  }
};

struct Atan2 : Takes<2> {
  template <Number R>
  static R of(R y, R x) {
    return angle_of(y, x);
  }
  template <class R>
  static Interval<R> of(const Interval<R>& y, const Interval<R>& x) {
    constexpr R pi = std::numbers::pi_v<R>;
    const Interval<R> corners =
        Interval<R>::spanning(of(y.lo, x.lo), of(y.lo, x.hi), of(y.hi, x.lo), of(y.hi, x.hi), y, x);
    const bool meets_cut = (x.lo <= 0) & (y.lo < 0) & (y.hi >= 0);
    return corners.widened(meets_cut ? 2 * pi : 8 * epsilon<R> * corners.magnitude())
        .within(-pi, pi);
  }
  template <class T>
  static std::array<T, 2> partials(T result, T y, T x) {
    const T size = Square::of(x) + Square::of(y);
    const T cut =
        Select::of(x, jump(Select::of(result, exactly<T>(0), exactly<T>(1))), exactly<T>(0));
    return {x / size + cut, -y / size + cut};
  }
};

// These have no arithmetic of their own. Each evaluator supplies them.

template <int index>
struct Coordinate : Takes<0> {
  static constexpr int axis = index;
};
using X = Coordinate<0>;
using Y = Coordinate<1>;
using Z = Coordinate<2>;
struct Constant : Takes<0> {};
/// A Procedure, at three coordinates.
struct Call : Takes<3> {};
/// A primitive's distance, and the same solid as inequalities of degree two or less, which a ray
/// can be intersected with exactly. Lowering keeps the first.
struct Solid : Takes<2> {};

using All = std::tuple<X, Y, Z, Constant, Call, Solid, Negate, Add, Subtract, Multiply, Divide, Abs,
                       Square, Sqrt, Length<2>, Length<3>, Min, Max, Select, Join, Below, AtMost,
                       Floor, Sin, Cos, Exp, Log, Atan2>;

template <class Operation>
concept Arithmetic = Operation::arity >
0 && !std::same_as<Operation, Call> && !std::same_as<Operation, Solid>;

}  // namespace op

}  // namespace ochre::field
