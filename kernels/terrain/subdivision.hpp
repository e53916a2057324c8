// The rules for halving a grid, and their exact effect on the variogram.
//
// A mean squared difference is a weighted sum of covariances between pairs of points. Each cut is
// linear, so that sum is another such sum on the coarser lattice, plus the displacements' part. The
// pairs stay in a few runs along each axis, so the cost grows only with the number of cuts.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/terrain/heights.hpp"

namespace ochre::terrain {

enum class Subdivision : std::uint8_t {
  /// Each edge's midpoint from its ends, then the centre from the top and bottom midpoints.
  midpoint,
  /// The centre from the four corners, then each edge's midpoint from its ends and two centres.
  diamond_square,
};

/// What independent values of unit variance add to a mean square: the displacements of one cut, and
/// the corners of the lattice that it cuts, were that the first.
struct Sensitivity {
  double edges;
  double centres;
  double corners;
};

/// For each cut, from the last back, of a difference's mean square over its places on a grid.
std::vector<Sensitivity> sensitivities(Subdivision subdivision, Size size, Difference difference,
                                       int cuts);

}  // namespace ochre::terrain
