// The box dimension of a mask's edge: the slope of log(boxes that it meets) against log(1 / side).
//
// It is 1 for a smooth outline, and 2 for one that fills the plane. The boxes are those of
// `analysis/hits/boxes.hpp`, so none hangs over the window, whose border is no edge.
// The short range of sides leaves a bias that the interval does not show: Koch's curve, of
// dimension 1.26, gives 1.20 to 1.24 on sides of 512 to 4096 pixels.
#pragma once

#include "analysis/hits/dimensions.hpp"
#include "kernels/bitmap.hpp"

namespace ochre::analysis {

/// The fit starts at boxes of 3 pixels or more, since smaller ones miss the edge's detail. It ends
/// while there are still 16 boxes along the shorter side and 128 on the edge, or later if it needs
/// three sides. NaN if there is no edge, or no room for two sides.
Dimension edge_dimension(const Bitmap& mask);

}  // namespace ochre::analysis
