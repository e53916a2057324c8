// Affine maps of the plane.
#pragma once

#include <cmath>

#include "kernels/grid.hpp"
#include "kernels/host_device.hpp"

namespace ochre::ifs {

/// x' = ax + by + e, y' = cx + dy + f. `Real` is a number, or a vector with a map in each lane.
template <class Real>
struct BasicAffine {
  Real a, b, c, d, e, f;

  BasicPoint<Real> operator()(const BasicPoint<Real>& p) const;
  bool operator==(const BasicAffine&) const = default;
};

namespace scalar {
#include "kernels/ifs/affine_step.inl"
}  // namespace scalar

template <class Real>
BasicPoint<Real> BasicAffine<Real>::operator()(const BasicPoint<Real>& p) const {
  return scalar::affine_step(*this, p);
}

using Affine = BasicAffine<double>;

inline constexpr Affine identity{1, 0, 0, 1, 0, 0};

/// The map that applies `inner`, then `outer`.
inline Affine compose(const Affine& outer, const Affine& inner) {
  const Point shift = outer({inner.e, inner.f});
  return {outer.a * inner.a + outer.b * inner.c,
          outer.a * inner.b + outer.b * inner.d,
          outer.c * inner.a + outer.d * inner.c,
          outer.c * inner.b + outer.d * inner.d,
          shift.x,
          shift.y};
}

/// Euclidean length. Unlike std::hypot, it gives the same bits everywhere.
inline double length(double x, double y) { return std::sqrt(x * x + y * y); }

inline double dot(Point p, Point q) { return p.x * q.x + p.y * q.y; }

inline double determinant(const Affine& map) { return map.a * map.d - map.b * map.c; }

/// The largest singular value: the most that the map stretches any distance.
inline double norm(const Affine& map) {
  return (length(map.a + map.d, map.b - map.c) + length(map.a - map.d, map.b + map.c)) / 2;
}

/// Not finite for a singular map.
inline Affine inverse(const Affine& map) {
  const double det = determinant(map);
  return compose({map.d / det, -map.b / det, -map.c / det, map.a / det, 0, 0},
                 {1, 0, 0, 1, -map.e, -map.f});
}

/// Not finite if 1 is an eigenvalue.
inline Point fixed_point(const Affine& map) {
  const double divisor = (1 - map.a) * (1 - map.d) - map.b * map.c;
  return {((1 - map.d) * map.e + map.b * map.f) / divisor,
          ((1 - map.a) * map.f + map.c * map.e) / divisor};
}

}  // namespace ochre::ifs
