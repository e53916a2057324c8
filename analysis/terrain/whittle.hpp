// Whittle's estimate of H: the likelihood of a field's cosine terms, taken as independent normals.
//
// The field is cut into tiles of 32 by 32 samples, or a profile into runs of 64, and each term's
// power is averaged over them. The model is that term's exact variance in sampled fractional
// Brownian motion, so neither aliasing nor the tiles' edges bias it, and no taper costs precision.
// Terms that a plane would change are left out.
#pragma once

#include "analysis/terrain/scaling.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

/// Uses every `stride`-th sample, and needs 8 of those along each axis. The range is of
/// wavelengths. The interval is from Fisher's information, so it assumes a normal field. H is
/// sought from 0.001 to 0.999; a field that is rougher or smoother gives that end.
template <class Real>
HurstFit whittle_fit(const Raster<Real>& heights, int stride = 1);

}  // namespace ochre::analysis
