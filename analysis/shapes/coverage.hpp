// The share of each pixel that a shape covers.
#pragma once

#include "analysis/shapes/crossings.hpp"

namespace ochre::analysis {

/// From 0 to 1. It is exact for a straight edge, and for a straight strip however thin, if the
/// value is in proportion to the distance from it.
Raster<float> coverage_of(const Samples& field);

}  // namespace ochre::analysis
