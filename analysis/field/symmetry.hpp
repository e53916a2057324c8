// How well a mask A matches its mirror image A' about each centre line of the window.
//
// The measure is Jaccard's index, |A and A'| / |A or A'|: 1 if they are the same, and 0 if they do
// not meet.
#pragma once

#include <cmath>

#include "kernels/bitmap.hpp"

namespace ochre::analysis {

/// NaN for an empty mask.
struct MirrorSymmetry {
  double left_right = NAN;
  double top_bottom = NAN;
};

MirrorSymmetry mirror_symmetry(const Bitmap& mask);

}  // namespace ochre::analysis
