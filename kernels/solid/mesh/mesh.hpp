// A surface of triangles that share their vertices.
#pragma once

#include <cstdint>

#include "kernels/buffer.hpp"
#include "kernels/space.hpp"

namespace ochre::solid {

using VertexId = std::uint32_t;

struct Mesh {
  std::size_t vertex_count() const { return vertices.size() / 3; }
  std::size_t face_count() const { return faces.size() / 3; }
  Triple vertex(std::size_t id) const {
    return {vertices[3 * id], vertices[3 * id + 1], vertices[3 * id + 2]};
  }
  std::array<VertexId, 3> face(std::size_t id) const {
    return {faces[3 * id], faces[3 * id + 1], faces[3 * id + 2]};
  }

  Buffer<double> vertices;  ///< x, y and z of each.
  Buffer<VertexId> faces;   ///< Three vertices for each, anticlockwise from outside.
};

/// A triangle's outward normal, with twice its area for a length.
inline Triple area_normal(const Triple& a, const Triple& b, const Triple& c) {
  const auto term = [&](int i, int j) { return (b[i] - a[i]) * (c[j] - a[j]); };
  return {term(1, 2) - term(2, 1), term(2, 0) - term(0, 2), term(0, 1) - term(1, 0)};
}

}  // namespace ochre::solid
