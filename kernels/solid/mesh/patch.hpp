// The part of a mesh that lies in one block of the lattice, and how it is found from samples.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/solid/mesh/cases.hpp"
#include "kernels/space.hpp"

namespace ochre::solid {

/// One block of a lattice that has `lattice` cells.
struct Block {
  Divisions place;
  Divisions lattice;

  int first_point(int axis) const { return place[axis] * block_cells; }
  int cells(int axis) const { return std::min(block_cells, lattice[axis] - first_point(axis)); }
  /// Whether it ends with the window on its low side (0) or its high side (1).
  bool meets_window(int axis, int side) const {
    return side == 0 ? place[axis] == 0 : first_point(axis) + block_cells >= lattice[axis];
  }
};

struct Patch {
  struct Vertex {
    Slot slot;
    float fraction;  ///< Of the way along its edge.
  };

  struct Shared {
    Slot slot;
    std::uint16_t index;  ///< Among `vertices`.
  };

  Divisions place{};
  /// Those on its high faces belong to the next block, if there is one.
  std::vector<Vertex> vertices{};
  /// Which of them are on its low faces, where earlier blocks use them too.
  std::vector<Shared> shared{};
  std::vector<Slot> corners{};  ///< Three for each triangle.
  bool is_capped = false;
};

/// The values at a block's points, in the order of their slots. Those past its end are ignored.
template <class Real>
struct alignas(64) Samples : std::array<Real, block_points * block_points * block_points> {};

/// `Real` is float or double.
template <class Real>
Patch patch_of(const Block& block, const Samples<Real>& samples);

}  // namespace ochre::solid
