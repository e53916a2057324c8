// How far a field is from a distance, whose gradient has length 1 almost everywhere.
#pragma once

#include "kernels/field/formula.hpp"
#include "kernels/grid.hpp"

namespace ochre::analysis {

/// NaN if the gradient is nowhere finite.
struct GradientLengths {
  double mean_error;  ///< The mean of | |gradient| - 1 |.
  double greatest;
};

/// By automatic differentiation along x and y, on a lattice of at most 128 by 128 points.
GradientLengths gradient_lengths(const field::Formula& formula, const Grid& grid);

}  // namespace ochre::analysis
