#include "kernels/ifs/spatial.hpp"

#include "kernels/portable_math.hpp"

namespace ochre::ifs {
namespace {

Spatial transposed(const Spatial& map) {
  Spatial result;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) result.matrix[i][j] = map.matrix[j][i];
  }
  return result;
}

/// Its norm is the product of the two largest singular values.
Spatial cofactors(const Spatial& map) {
  const auto at = [&](std::size_t i, std::size_t j) { return map.matrix[i % 3][j % 3]; };
  Spatial result;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      result.matrix[i][j] =
          at(i + 1, j + 1) * at(i + 2, j + 2) - at(i + 1, j + 2) * at(i + 2, j + 1);
    }
  }
  return result;
}

/// The root of the largest eigenvalue of a positive semidefinite matrix. Squaring leaves that one
/// alone in the trace, and each square root halves what the others add.
double root_of_largest(Spatial gram, int squarings) {
  const double trace = gram.matrix[0][0] + gram.matrix[1][1] + gram.matrix[2][2];
  if (squarings == 0 || trace <= 0) return std::sqrt(std::abs(trace));
  for (Vector& row : gram.matrix) row = {row[0] / trace, row[1] / trace, row[2] / trace};
  return std::sqrt(trace * root_of_largest(compose(gram, gram), squarings - 1));
}

double spatial_norm(const Spatial& map) {
  return root_of_largest(compose(transposed(map), {map.matrix}), 30);
}

}  // namespace

Spatial compose(const Spatial& outer, const Spatial& inner) {
  Spatial result{{}, outer(inner.shift)};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k < 3; ++k) {
      for (std::size_t j = 0; j < 3; ++j)
        result.matrix[i][j] += outer.matrix[i][k] * inner.matrix[k][j];
    }
  }
  return result;
}

Vector singular_values(const Spatial& map) {
  if (const Affine plane = map.plane(); embedded(plane).matrix == map.matrix) {
    const double largest = norm(plane);
    return {largest, largest > 0 ? std::abs(determinant(plane)) / largest : 0, 0};
  }
  const Spatial minors = cofactors(map);
  const double largest = spatial_norm(map);
  const double area = spatial_norm(minors);
  const Vector& top = map.matrix[0];
  const double volume = std::abs(top[0] * minors.matrix[0][0] + top[1] * minors.matrix[0][1] +
                                 top[2] * minors.matrix[0][2]);
  return {largest, area / largest, area > 1e-12 * largest * largest ? volume / area : 0};
}

Spatial viewed(const Spatial& map, double yaw, double pitch) {
  const auto [yaw_cos, yaw_sin] = portable::rotation(yaw);
  const auto [pitch_cos, pitch_sin] = portable::rotation(pitch);
  const Spatial turn =
      compose(Spatial{{{{1, 0, 0}, {0, pitch_cos, -pitch_sin}, {0, pitch_sin, pitch_cos}}}},
              Spatial{{{{yaw_cos, 0, -yaw_sin}, {0, 1, 0}, {yaw_sin, 0, yaw_cos}}}});
  return compose(turn, compose(map, transposed(turn)));
}

}  // namespace ochre::ifs
