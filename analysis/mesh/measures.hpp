// The size and topology of the solid that a mesh bounds.
//
// A shell is a connected part of the surface. By the divergence theorem, it encloses a positive
// volume if it is the outside of a piece, and a negative one if it is the wall of a cavity. Euler's
// formula, vertices - edges + faces = 2 - 2 genus, counts its handles.
#pragma once

#include "kernels/solid/mesh/mesh.hpp"

namespace ochre::analysis {

struct MeshMeasures {
  double volume = 0;
  double area = 0;
  std::size_t pieces = 0;  ///< An island in a cavity is one.
  std::size_t cavities = 0;
  std::size_t genus = 0;     ///< Summed over the shells.
  double largest_piece = 0;  ///< Its volume, without its cavities.

  /// Of the volume, outside the largest piece. It needs a piece.
  double stray_share() const { return 1 - largest_piece / volume; }
};

/// For a mesh from marching cubes, whose lattice tells which piece a cavity is in. Throws
/// std::invalid_argument if it is not closed.
MeshMeasures measures_of(const solid::Mesh& mesh);

}  // namespace ochre::analysis
