// The cells through which the edge of a mask passes.
#pragma once

#include "kernels/bitmap.hpp"

namespace ochre::analysis {

/// Set at each pixel that differs from the one to its right, the one below, or the one below and
/// to the right. The window's border is no edge.
Bitmap edge_of(const Bitmap& mask);

}  // namespace ochre::analysis
