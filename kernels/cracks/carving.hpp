// The heights of a cracked surface: 0 in the cracks, and 1 or more on the plates between.
#pragma once

#include "kernels/cracks/network.hpp"

namespace ochre::cracks {

/// In pixels. It grows evenly with the distance from the seed, up to one spacing away.
struct Width {
  double at_seed;
  double far;
};

/// Sets to zero the pixels whose centres are within half the width of a side that parts two labels.
/// So cracks are continuous at any width of 1 or more. Time goes as pixels * width.
void cut(Surface& heights, const Level& level, Width width);

/// A plate is at 1 + raising * (distance from its seed / spacing)². The width is that of the finest
/// level, and doubles at each coarser one.
Surface carved(const Network& network, Width width, double raising);

}  // namespace ochre::cracks
