// The invariant measure on the pixels: the share of a long orbit that each one gets.
//
// It is the average of two independent passes of Scatter, whose difference gives the error. No seed
// of the user's enters.
#pragma once

#include "kernels/grid.hpp"
#include "kernels/ifs/dynamics.hpp"

namespace ochre::ifs {

struct InvariantMeasure {
  /// Given that a point is in the window, so the shares sum to 1; all zero if none ever is.
  Raster<double> shares;
  /// Estimated total variation from the true shares.
  double error = 1;
};

/// Refines until the error is at most `wanted_error`, or up to a work limit. Gives up early if even
/// `useful_error` is out of reach within that limit.
InvariantMeasure invariant_measure(const Dynamics& dynamics, const Grid& grid, double wanted_error,
                                   double useful_error);

}  // namespace ochre::ifs
