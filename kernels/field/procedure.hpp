// A function of three coordinates that is computed by a routine of its own, such as a noise.
#pragma once

#include <array>

#include "kernels/dual.hpp"
#include "kernels/field/interval.hpp"
#include "kernels/space.hpp"

namespace ochre::field {

/// Points are evaluated in rows of this many, and regions this many at once.
inline constexpr int lanes = 16;
inline constexpr int most_rows = 64;

template <class Real>
struct alignas(64) Row : std::array<Real, lanes> {};

/// A value for each point of a block of rows.
template <class Real>
struct Rows {
  const Real* values = nullptr;
  /// From one row to the next: `lanes`, or 0 if all rows are the same, as x is on a grid.
  int stride = lanes;
  /// Each row has one value throughout, as y has on a grid.
  bool is_level = false;

  const Real* operator[](int row) const { return values + row * stride; }
};

template <class Real>
using Coordinates = std::array<Rows<Real>, 3>;

/// Calls `work(lane)` for each lane, in a loop that can become a few vector instructions. What one
/// lane writes, no other may read.
template <class Work>
void for_lanes(const Work& work) {
#ifdef __clang__
#pragma clang loop unroll(disable)
#else
#pragma GCC ivdep
#pragma GCC unroll 1
#endif
  for (int lane = 0; lane < lanes; ++lane) work(lane);
}

class Procedure {
 public:
  struct Limits {
    double least;
    double greatest;
    /// The length of its gradient is never over this.
    double steepest;
    /// Floats resolve its features at coordinates up to this size.
    double float_reach;
  };

  explicit Procedure(Limits known) : limits(known) {}
  virtual ~Procedure() = default;

  /// Fills whole rows of `out`. It gives NaN where a coordinate is NaN, and nowhere that all are
  /// finite. A function of the plane must be given z = 0.
  virtual void evaluate(const Coordinates<float>& at, int rows, float* out) const = 0;
  virtual void evaluate(const Coordinates<double>& at, int rows, double* out) const = 0;
  virtual Dual<3> with_gradient(const Triple& at) const = 0;

  /// Its range over a box, from its value at the box's centre.
  template <class Real>
  Interval<Real> range(Real central, const Interval<Real>& x, const Interval<Real>& y,
                       const Interval<Real>& z) const {
    const auto square = [](const Interval<Real>& side) {
      return (side.hi - side.lo) * (side.hi - side.lo);
    };
    const Real radius = std::sqrt(square(x) + square(y) + square(z)) / 2;
    const Real rounding = 16 * epsilon<Real> * (1 + x.magnitude() + y.magnitude() + z.magnitude());
    const Real reach =
        (radius + rounding) * Real(limits.steepest) + 16 * epsilon<Real> * std::abs(central);
    const Interval<Real> near{greater(central - reach, -infinity<Real>),
                              lesser(central + reach, infinity<Real>),
                              greater(x.doubt, greater(y.doubt, z.doubt))};
    return near.provided(rounding < infinity<Real>)
        .within(Real(limits.least), Real(limits.greatest));
  }

  Interval<double> range(const Interval<double>& x, const Interval<double>& y,
                         const Interval<double>& z) const {
    return range(with_gradient({x.centre(), y.centre(), z.centre()}).value, x, y, z);
  }

  const Limits limits;
};

/// Floats have ten bits after the point up to here: enough for features one unit across.
inline constexpr double unit_float_reach = 8192;

}  // namespace ochre::field
