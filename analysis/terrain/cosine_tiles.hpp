// The mean power of each cosine term over the tiles of a field, and what a variogram predicts for
// it.
#pragma once

#include <vector>

#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

/// Filters along one axis of a tile: the cosines that fit a whole number of half waves into it,
/// with the first `trends` polynomials (a constant, then a line) taken out and as many cosines
/// dropped.
struct CosineFilters {
  CosineFilters(int samples, int trends);

  int length;
  /// A row for each filter.
  Raster<double> taps;
  /// Entry (h, k) is the sum of filter k's products of taps that are h apart, in either order.
  /// Rows are padded with zeros.
  Raster<double> pairs;
};

class CosineTiles {
 public:
  /// Tiles of every `stride`-th sample, spread evenly so as to cover the field.
  template <class Real>
  CosineTiles(const Raster<Real>& heights, int stride);

  /// A tile's size. A profile's has one row.
  Size size() const { return {along_x_.length, along_y_.length}; }
  /// By filter along y, then along x.
  const std::vector<double>& powers() const { return powers_; }
  /// How many tiles' worth of samples there are.
  double tiles() const { return tiles_; }

  /// The expected powers, given the variogram at each offset within a tile.
  std::vector<double> expected(const Raster<double>& variogram) const;

 private:
  CosineFilters along_x_;
  CosineFilters along_y_;
  std::vector<double> powers_;
  double tiles_;
};

}  // namespace ochre::analysis
