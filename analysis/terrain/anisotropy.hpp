// The variogram along y over that along x, at lag 5. It is 1 for a surface with no grain.
//
// A lag that is no power of two also sees what subdivision does between its lattice lines.
#pragma once

#include "analysis/statistics/estimate.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

/// NaN unless both sides are over 5, and the surface varies along both.
Estimate anisotropy(const terrain::Surface& surface);

}  // namespace ochre::analysis
