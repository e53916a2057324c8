// The surface of a formula's solid, by marching cubes (Lorensen and Cline 1987).
//
// The formula is sampled at the corners of cells, and a vertex goes where the line between two
// samples is zero. Intervals on a tree of blocks skip those that are wholly inside or outside, so
// time and memory follow the area of the surface.
//
// The mesh is closed and manifold, and faces outwards. Where the solid reaches the window, flat
// caps on the window's faces close it. A sample that is zero or NaN is outside.
#pragma once

#include <cmath>

#include "kernels/field/formula.hpp"
#include "kernels/solid/mesh/lattice.hpp"
#include "kernels/solid/mesh/mesh.hpp"

namespace ochre::solid {

struct Meshing {
  Mesh mesh;
  bool is_cut_off;  ///< It has caps.
};

struct MeshOptions {
  /// It throws std::length_error as soon as it finds that it would need more.
  double most_bytes = HUGE_VAL;
  /// Without, every point is sampled. The result is the same.
  bool prunes = true;
};

Meshing marching_cubes(const field::Formula& formula, const Lattice& lattice,
                       const MeshOptions& options = {});

/// A vertex comes with about two triangles. These are their bytes in a mesh, and at the peak.
inline constexpr double mesh_bytes_a_vertex = 48;
inline constexpr double peak_bytes_a_vertex = 80;

}  // namespace ochre::solid
