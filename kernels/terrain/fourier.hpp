// Spectral synthesis: independent normal Fourier terms, with the variances of a power spectrum.
//
// The field is periodic, so it tiles, and it lacks the waves longer than its period: that takes
// variance from long lags, most at high H. Time is n log n.
#pragma once

#include "kernels/terrain/fbm_spectrum.hpp"
#include "kernels/terrain/method.hpp"

namespace ochre::terrain {

class Fourier final : public Method {
 public:
  /// With `padding` over 1, it is the corner of a field at least that many times as wide.
  Fourier(Size size, double hurst, Filter filter = Filter::aliased, double padding = 1);

  static double memory(Size size, double padding, int threads);

  Heights sample(Stream stream) const override;
  std::vector<double> expected_variogram(std::span<const Difference> differences) const override;

 private:
  template <class Real>
  void variances(int kx, std::span<Real> by_ky) const;
  Buffer<double> profile_variances() const;

  Size size_;
  Size torus_;
  FbmSpectrum spectrum_;
};

}  // namespace ochre::terrain
