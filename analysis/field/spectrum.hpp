// A field's power spectrum, by frequency and by direction.
//
// The rings are those of `analysis/terrain/periodogram.hpp`, round in the window's units, from two
// waves across its shorter side to the frequency that both axes resolve. Directions are 24 sectors.
// With P the power in a sector, and E what it would hold if each ring's power were spread evenly,
//
//   angular power = P / E,    anisotropy = sum |P - E| / (2 sum P).
//
// Dividing by E removes the grid's own preference for some directions.
#pragma once

#include <cmath>
#include <vector>

#include "kernels/grid.hpp"

namespace ochre::analysis {

/// The grid alone sets `frequencies` and `angles`. The rest is NaN if any value is not finite, and
/// all but `densities` if the field is a plane.
struct FieldSpectrum {
  std::vector<double> frequencies;  ///< In cycles a unit. None if a side is under 4 pixels.
  std::vector<double>
      densities;  ///< Over the plane of frequencies, they integrate to the variance.
  /// The direction across the crests, in degrees from +x towards +y: 0, 7.5, ..., 172.5.
  std::vector<double> angles;
  std::vector<double> angular_power;  ///< NaN where a small grid has no term in a sector.
  double peak_frequency = NAN;        ///< Of the greatest density.
  /// The share of the power that lies in the wrong direction for isotropy: near 1 for stripes.
  /// Chance alone gives an isotropic noise a value that falls as 1 / (waves across the window).
  double anisotropy = NAN;
};

FieldSpectrum field_spectrum(const Raster<float>& values, Window window);

/// Besides the values.
double field_spectrum_memory(Size size, int threads);

}  // namespace ochre::analysis
