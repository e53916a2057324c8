// How far noise and rounding take an orbit from the noiseless one that starts at the same point of
// the noiseless attractor, and that makes the same choices if it is an IFS's.
#pragma once

#include <cstdint>
#include <optional>

#include "kernels/dynamics/model.hpp"
#include "kernels/grid.hpp"

namespace ochre::analysis {

/// Over the orbits that do not escape. NaN if all do.
struct Drift {
  double signal;  ///< The mean square of the noiseless state.
  double error;   ///< The mean square of the distance between the two.
  std::int64_t points = 0;
  int lost = 0;  ///< Pairs of which an orbit escaped.
  /// Of the first two coordinates, if there is a grid.
  Raster<std::uint64_t> noisy_hits{{}};
  Raster<std::uint64_t> noiseless_hits{{}};

  /// In decibels. NaN if there is no error, or no signal to speak of.
  double signal_to_noise() const;
  /// The total variation between the two pictures, with all that is outside as one more pixel.
  double picture_distance() const;
  /// The share of noisy points that are not in a pixel of `attractor`.
  double strays(const Raster<std::uint8_t>& attractor) const;
};

/// The noise acts for a transient before `steps`, in all, are compared.
Drift drift(const dynamics::Model& model, std::int64_t steps, const std::optional<Grid>& grid,
            Stream stream);

}  // namespace ochre::analysis
