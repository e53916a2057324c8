// The cost of drawing an attractor with no randomness at all.
//
// The adaptive-cut algorithm splits pieces until each is at most a pixel across, and plots one
// point of each. Its picture is then within about a pixel of the attractor.
#pragma once

#include "kernels/ifs/pieces.hpp"

namespace ochre::ifs {

/// How many points it plots in the window. Exact while no depth of the tree has over 4,096 pieces,
/// or if all pieces of one depth are alike; otherwise from a sample of them, to a few per cent. The
/// attractor must be bounded.
double adaptive_cut_points(const Pieces& pieces);

}  // namespace ochre::ifs
