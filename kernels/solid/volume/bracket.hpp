// Bounds on a volume that always hold: the cells that intervals prove inside, without and with
// those that they cannot settle. For a smooth surface the gap falls as the root of the work.
#pragma once

#include <cstdint>

#include "kernels/field/formula.hpp"

namespace ochre::solid {

struct Bracket {
  double low;
  double high;
  std::uint64_t boxes;  ///< Given to intervals.
};

/// Trial walks, each deeper than the last, find the depth that takes about this many `boxes`.
Bracket bracket_volume(const field::Formula& formula, const Region& window, std::uint64_t boxes);

}  // namespace ochre::solid
