// The power spectrum of fractional Brownian motion in d dimensions, with f in cycles a sample.
//
// The continuous field has c |f|^-(2H + d), where c = H G(H + d/2) / (2 pi^(2H + d/2) G(1 - H)) and
// G is the gamma function. Sampling folds every frequency f + m, for whole m, onto f. That sum of
// aliases is smooth over the frequencies that a grid holds, so a small polynomial stands for it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace ochre::terrain {

enum class Filter : std::uint8_t {
  aliased,     ///< The spectrum of the sampled field.
  unaliased,   ///< That of the continuous field, cut off at the grid's limit.
  one_over_f,  ///< Amplitude 1/f whatever H and d, scaled to meet `unaliased` at f = 1/4.
};

class FbmSpectrum {
 public:
  /// For 0 < hurst < 1.
  FbmSpectrum(double hurst, int dimensions, Filter filter);

  /// Sets powers[k] to `scale` times the density at (across, k / period), to about 1e-5, for k up
  /// to half the period. At frequency 0 it sets 0. In one dimension `across` is 0.
  template <class Real>
  void sample(double across, int period, double scale, std::span<Real> powers) const;

 private:
  static constexpr int terms = 6;

  double constant_;
  double exponent_;                                         // Of f².
  std::array<std::array<double, terms>, terms> aliases_{};  // By powers of each frequency squared.
};

}  // namespace ochre::terrain
