// Halves a box along each axis, and finds the parts that may hold some of a solid.
#pragma once

#include "kernels/field/bounds.hpp"

namespace ochre::solid {

inline field::Box<double> box_of(const Region& region) {
  return array_of<3>([&](int axis) {
    return field::Interval<double>{region.low[axis], region.high[axis]};
  });
}

inline Region region_of(const field::Box<double>& box) {
  return {{box[0].lo, box[1].lo, box[2].lo}, {box[0].hi, box[1].hi, box[2].hi}};
}

inline std::array<field::Box<double>, 8> octants(const field::Box<double>& box) {
  return array_of<8>([&](int octant) {
    field::Box<double> part = box;
    for (int axis = 0; axis < 3; ++axis)
      ((octant >> axis & 1) == 0 ? part[axis].hi : part[axis].lo) = box[axis].centre();
    return part;
  });
}

/// Calls `take` with each cell that may not be empty, after `halvings`, or sooner if it is full.
/// A cell is passed over, with all its parts, unless it `matters`.
template <class Matters, class Take>
void for_occupied(field::Tape tape, const field::Box<double>& box, int halvings,
                  const Matters& matters, const Take& take) {
  const auto parts = octants(box);
  field::Bounds<double> bounds;
  bounds.run(tape, parts);
  std::vector<field::Node> shorter;
  for (int i = 0; i < 8; ++i) {
    if (bounds.range(i).is_outside() || !matters(parts[i])) continue;
    if (halvings == 1 || bounds.range(i).is_inside()) {
      take(parts[i]);
    } else {
      bounds.shorten(i, shorter);
      for_occupied(shorter, parts[i], halvings - 1, matters, take);
    }
  }
}

}  // namespace ochre::solid
