// A distance field sampled on a cubic lattice, and the function that it stands for.
#pragma once

#include <vector>

#include "kernels/field/graph.hpp"

namespace ochre::solid {

using Index3 = std::array<int, 3>;

/// `size` samples along each axis, from -reach to reach.
struct Voxels {
  int size;
  double reach;
  std::vector<float> values = std::vector<float>(std::size_t{1} * size * size * size);

  double spacing() const { return 2 * reach / (size - 1); }
  std::size_t stride(int axis) const { return axis == 0 ? 1 : axis == 1 ? size : size * size; }
  std::size_t index(const Index3& at) const {
    return at[0] + stride(1) * at[1] + stride(2) * at[2];
  }

  /// Calls `visit(at, index)` in the order of memory.
  template <class Visit>
  void for_each(const Visit& visit) const {
    std::size_t i = 0;
    for (int z = 0; z < size; ++z) {
      for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) visit(Index3{x, y, z}, i++);
      }
    }
  }
};

/// NaN becomes one spacing outside, and an infinity as much on its own side.
Voxels sampled(const field::Formula& formula, int size, double reach);

/// Trilinear within the cube, which cuts the solid off. Beyond it, the hypotenuse of the distance
/// to the cube and the value there. Where the field is smooth, the error falls as the spacing
/// squared.
field::NodeId interpolation(field::Graph& graph, Voxels voxels);

}  // namespace ochre::solid
