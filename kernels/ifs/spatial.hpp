// Affine maps of space. A picture shows x and y, and looks along z.
#pragma once

#include <array>

#include "kernels/ifs/affine.hpp"

namespace ochre::ifs {

using Vector = std::array<double, 3>;

struct Spatial {
  std::array<Vector, 3> matrix{};  ///< By rows.
  Vector shift{};

  Vector operator()(const Vector& p) const {
    const auto row = [&](std::size_t i) {
      return matrix[i][0] * p[0] + (matrix[i][1] * p[1] + (matrix[i][2] * p[2] + shift[i]));
    };
    return {row(0), row(1), row(2)};
  }
  /// What it does to x and y where z is 0.
  Affine plane() const {
    return {matrix[0][0], matrix[0][1], matrix[1][0], matrix[1][1], shift[0], shift[1]};
  }
  /// A cheap upper bound on its norm.
  double entry_sum() const {
    double sum = 0;
    for (const Vector& row : matrix) sum += std::abs(row[0]) + std::abs(row[1]) + std::abs(row[2]);
    return sum;
  }
  bool operator==(const Spatial&) const = default;
};

inline constexpr Spatial spatial_identity{{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};

/// A map of the plane, which sends z to 0.
inline Spatial embedded(const Affine& map) {
  return {{{{map.a, map.b, 0}, {map.c, map.d, 0}, {}}}, {map.e, map.f, 0}};
}

Spatial compose(const Spatial& outer, const Spatial& inner);

/// Largest first, to about nine digits.
Vector singular_values(const Spatial& map);

/// The same map in the frame of a viewer who has gone round the y axis by `yaw` degrees, and then
/// up by `pitch`. At zero the viewer is on the positive z axis.
Spatial viewed(const Spatial& map, double yaw, double pitch);

}  // namespace ochre::ifs
