// Cells that grow from their seeds over uneven ground, until they meet.
//
// A pixel joins the cell of a neighbour to its side, so each cell is connected. Time is linear in
// the pixels. Results are the same on any number of threads.
#pragma once

#include "kernels/cracks/seeds.hpp"

namespace ochre::cracks {

enum class Method : std::uint8_t {
  /// A priority flood, after Geomorph. A cell can take a pixel at the time
  ///     straight distance from its seed * slowness + fence,
  /// where both fields count at that pixel only. Cracks are as jagged as the ground.
  pointwise,
  /// The cheapest path, after Mould's "Image-guided fracture". Each unit of its length costs
  ///     slowness + fence.
  /// Fast marching solves |grad T| = cost, so paths run at any angle.
  path,
};

struct Ground {
  const Surface& slowness;  ///< Near 1, and positive.
  /// Optional. The fence is `fence_height` times the guide.
  const Surface* guide = nullptr;
  float fence_height = 0;
};

/// With `parents`, a cell stays in the parent that its seed lies in. Every parent must be
/// connected, and have a seed.
Labels flood(const Seeds& seeds, const Ground& ground, Method method,
             const Labels* parents = nullptr);

}  // namespace ochre::cracks
