// The range, mean and spread of a field's finite values.
//
// The variance is mean(d^2) - mean(d)^2, where d is the distance from one of the values. Measuring
// from there keeps a large mean from swamping a small spread.
#pragma once

#include <cmath>
#include <cstdint>

#include "kernels/grid.hpp"

namespace ochre::analysis {

/// The reals are NaN if no value is finite.
struct FieldMoments {
  double least = NAN;
  double greatest = NAN;
  double mean = NAN;
  double deviation = NAN;  ///< The standard deviation, with the count as divisor.
  std::int64_t finite = 0;
  std::int64_t nans = 0;
};

FieldMoments moments_of(const Raster<float>& values);

}  // namespace ochre::analysis
