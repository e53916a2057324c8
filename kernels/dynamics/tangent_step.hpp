// One step of one orbit with its tangent frame.
#pragma once

#include "kernels/dual.hpp"
#include "kernels/dynamics/equations.hpp"

namespace ochre::dynamics {

/// Coordinate i holds component i of each tangent vector as its slopes.
template <int n, class Precision = FullPrecision>
using Jet = std::array<Dual<n, Precision>, n>;

template <int n>
using Vector = std::array<double, n>;

/// `kick` is added to a map's new state, or to a flow's rate.
template <class System, int n, class Precision>
Jet<n, Precision> stepped(const Coefficients& coefficients, const Jet<n, Precision>& from,
                          const Vector<n>& kick, double dt) {
  const auto forced = [&](const auto& state) {
    const auto plain = std::apply([&](auto... x) { return System::at(coefficients, x...); }, state);
    return array_of<n>([&](int i) { return plain[i] + kick[i]; });
  };
  if constexpr (System::is_flow) {
    const auto ahead = [&](double time, const auto& rate) {
      return array_of<n>([&](int i) { return from[i] + time * rate[i]; });
    };
    const auto k1 = forced(from);
    const auto k2 = forced(ahead(dt / 2, k1));
    const auto k3 = forced(ahead(dt / 2, k2));
    const auto k4 = forced(ahead(dt, k3));
    return ahead(dt / 6, array_of<n>([&](int i) { return k1[i] + 2 * (k2[i] + k3[i]) + k4[i]; }));
  } else {
    return forced(from);
  }
}

template <int n>
struct Frame {
  std::array<Vector<n>, n> vectors;
  /// How long each was, apart from its parts along the earlier ones.
  Vector<n> lengths;
};

template <int n, class Precision>
Frame<n> orthonormalized(const Jet<n, Precision>& jet) {
  const auto tangent = [&](int which) {
    return array_of<n>([&](int i) { return jet[i].slopes[which]; });
  };
  const auto dot = [](const Vector<n>& p, const Vector<n>& q) {
    return std::apply([](auto... terms) { return (... + terms); },
                      array_of<n>([&](int i) { return p[i] * q[i]; }));
  };
  Frame<n> frame{};
  const auto place = [&](int which, Vector<n> vector) {
    // A singular step can leave nothing of a vector, and it must still point somewhere.
    vector = array_of<n>([&](int i) { return vector[i] + 1e-100 * (i + 1); });
    frame.lengths[which] = std::sqrt(dot(vector, vector));
    const double inverse = 1 / frame.lengths[which];
    frame.vectors[which] = array_of<n>([&](int i) { return inverse * vector[i]; });
  };
  // The last vector is whatever completes the frame.
  const auto& u = frame.vectors[0];
  if constexpr (n == 1) {
    frame.vectors[0] = {1};
  } else if constexpr (n == 2) {
    place(0, tangent(0));
    frame.vectors[1] = {-u[1], u[0]};
  } else {
    place(0, tangent(0));
    const double along = dot(tangent(1), u);
    place(1, array_of<n>([&](int i) { return jet[i].slopes[1] - along * u[i]; }));
    const auto& v = frame.vectors[1];
    frame.vectors[2] = {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                        u[0] * v[1] - u[1] * v[0]};
  }
  frame.lengths[n - 1] = std::abs(dot(tangent(n - 1), frame.vectors[n - 1]));
  return frame;
}

}  // namespace ochre::dynamics
