// A box in space, and its division into cells.
#pragma once

#include <array>

namespace ochre {

/// x, y and z.
using Triple = std::array<double, 3>;

/// Cells along x, y and z: columns, rows and layers.
using Divisions = std::array<int, 3>;

struct Region {
  Triple low;
  Triple high;

  double side(int axis) const { return high[axis] - low[axis]; }
  double volume() const { return side(0) * side(1) * side(2); }
  bool operator==(const Region&) const = default;
};

}  // namespace ochre
