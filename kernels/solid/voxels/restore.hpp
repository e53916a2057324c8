// Makes sampled values distances again, and leaves their surface where it is.
//
// A sample next to the surface finds its nearest point there from its value and gradient. Four
// sweeps then hand those points from neighbour to neighbour (Danielsson's vector propagation), and
// each sample takes its distance from a small disc of surface about the nearest. The cost is
// linear.
#pragma once

#include "kernels/solid/voxels/voxels.hpp"

namespace ochre::solid {

/// Values with no surface among them stay as they are.
void restore_distances(Voxels& voxels);

}  // namespace ochre::solid
