// The power spectrum, averaged over rings of frequency. It falls as f^-(2H + d).
//
// A plane is taken out and Hann's window applied, so that the edges do not leak. Aliasing lifts the
// high frequencies, which is why the fit stays far below them.
#pragma once

#include <optional>
#include <vector>

#include "analysis/terrain/scaling.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

/// Wavenumbers count waves across the shorter side. Rings are one wide up to 32, and then widen in
/// proportion. They start at 2, since the window mixes the mean into the first.
struct RadialSpectrum {
  template <class Real>
  explicit RadialSpectrum(const Raster<Real>& heights);

  /// Besides the heights.
  static double memory(Size size, int dimensions, int threads);

  /// By maximum likelihood, over the rings in a range of wavenumbers, of which it needs three. The
  /// default, from 6 to the lesser of side / 8 and 2 sqrt(side), lets noise and aliasing fall
  /// together. The result's range is of wavelengths.
  HurstFit fit(std::optional<WholeRange> wavenumbers = {}) const;

  int dimensions;
  int side;
  std::vector<double> frequencies;  ///< In cycles a sample.
  std::vector<double> densities;    ///< Over all frequencies, they integrate to the variance.
  std::vector<double> terms;        ///< How many each ring holds.
};

}  // namespace ochre::analysis
