// The exact Euclidean Voronoi diagram on a torus, at the centres of pixels.
//
// Each tile of pixels tries only the seeds that can be nearest somewhere in it, which a grid of
// buckets finds. So time follows the pixels, hardly the seeds. A tie goes to the lower number.
#pragma once

#include "kernels/cracks/seeds.hpp"

namespace ochre::cracks {

/// With `parents`, a pixel takes the nearest of the seeds that lie in the same parent as it does.
/// Every parent must have one.
Labels voronoi(const Seeds& seeds, const Labels* parents = nullptr);

}  // namespace ochre::cracks
