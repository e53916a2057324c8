// Fractional Brownian motion with no approximation, by circulant embedding: a stationary covariance
// wrapped round a torus has the Fourier terms for its eigenvectors. Time is n log n in the torus.
#pragma once

#include "kernels/terrain/method.hpp"

namespace ochre::terrain {

/// Davies and Harte's method: the increments of a profile are stationary, so make those and sum
/// them.
class DaviesHarte final : public Method {
 public:
  /// For 0 < hurst < 1. The profile starts at 0.
  DaviesHarte(int length, double hurst);

  static double memory(int length);

  Heights sample(Stream stream) const override;
  std::vector<double> expected_variogram(std::span<const Difference> differences) const override {
    return fbm_variogram(hurst_, differences);
  }

 private:
  int length_;
  double hurst_;
  int period_;
  Buffer<double> variances_;
};

/// Stein's method. With r in units of the grid's diagonal and a = 2H, a stationary field with
/// covariance c0 - r^a + c2 r² up to r = 1, falling to zero at R, has the right variogram but for
/// the term in r², and a random tilt restores that. R is 1 for H up to 3/4, and 2 above.
///
/// Each side of the torus is the grid's plus R diagonals, so a thin strip costs as much as a
/// square.
class Stein final : public Method {
 public:
  /// For 0 < hurst < 1. The top left height is 0.
  Stein(Size size, double hurst);

  static double memory(Size size, double hurst, int threads);

  Heights sample(Stream stream) const override;
  std::vector<double> expected_variogram(std::span<const Difference> differences) const override {
    return fbm_variogram(hurst_, differences);
  }

 private:
  Size size_;
  double hurst_;
  Size torus_;
  Raster<float> variances_;  // A row for each wavenumber along x.
};

}  // namespace ochre::terrain
