// The multifractal spectrum of a histogram, from the neighbourhoods of its boxes.
//
// A box that barely clips the attractor has a tiny mass p, and rules the sum of p^q at q < 0. So
// the sum here is Z = sum of p P^(q - 1), where P is the mass of the 3 x 3 boxes around it: the
// mean of P^(q - 1) over the orbit's points, each of which is at least a box side inside its
// neighbourhood. Against log(1 / box side), D_q is the slope of log Z / (1 - q), and alpha that of
// the mean of -log P under the terms of Z. Then f = q alpha - (q - 1) D_q.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/statistics/estimate.hpp"
#include "kernels/grid.hpp"

namespace ochre::analysis {

/// Boxes whose mass goes as side^alpha form a set of dimension f, and rule the moment q.
struct Moment {
  double q;
  Estimate dimension;  ///< The interval reflects only the scatter about the line.
  double alpha;
  double f;
};

/// Those of q = -2, -1.5, ..., 5 that the hits support: an unbroken run around 1, or none.
///
/// A fit starts at the first side where shot noise moves Z by under 1%, and needs three sides of 16
/// boxes across or more. Each way from q = 1, the run ends before a moment that has no fit, or that
/// is over 0.03 from what holds for any measure: alpha falls with q, and 0 <= f <= min(alpha, 2).
std::vector<Moment> multifractal_spectrum(const Raster<std::uint64_t>& hits);

}  // namespace ochre::analysis
