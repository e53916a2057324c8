// The volume of a solid within a window, by any of four methods, with its error.
#pragma once

#include <cstdint>

#include "analysis/statistics/estimate.hpp"
#include "kernels/field/formula.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::analysis {

enum class VolumeMethod : std::uint8_t { points, sobol, rays, intervals };

struct VolumeOptions {
  VolumeMethod method;
  std::uint64_t samples;  ///< Points, rays or boxes.
  int ray_axis = 2;
};

struct Volume {
  /// With a 95% interval, or a bracket, that stays between nothing and the whole window.
  Estimate estimate;
  /// Its half-width, before it was cut to that.
  double error;
  std::uint64_t samples;  ///< As used.
  bool has_exact_rays = false;
};

/// Throws std::invalid_argument if 64-bit reals cannot hold the window's volume, or divide it.
void check_measurable(const Region& window);

Volume measure_volume(const field::Formula& formula, const Region& window,
                      const VolumeOptions& options, Stream stream);

}  // namespace ochre::analysis
