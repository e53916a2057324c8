// The variance of differences at lag 1 at each place, over an ensemble of surfaces. Stationary
// increments give an even map. Subdivision shows its creases, and crowded lines a bright centre.
#pragma once

#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

class IncrementMap {
 public:
  IncrementMap(Size surface_size, int order);

  void add(const terrain::Surface& surface);

  /// The mean over both axes, times `factor`. It is `order` smaller each way than the surfaces: a
  /// second difference belongs to its middle point, and a first difference to its start.
  Raster<float> variances(double factor = 1) const;

  /// The variance in the central square over that in the four corners, each a sixteenth of the
  /// side. NaN if the corners are flat.
  double centre_to_corner() const;

 private:
  int order_;
  Raster<double> sums_;
  int surfaces_ = 0;
};

}  // namespace ochre::analysis
