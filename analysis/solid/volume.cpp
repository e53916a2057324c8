#include "analysis/solid/volume.hpp"

#include <algorithm>
#include <stdexcept>

#include "analysis/statistics/sampling_error.hpp"
#include "kernels/solid/volume/bracket.hpp"
#include "kernels/solid/volume/points.hpp"
#include "kernels/solid/volume/rays.hpp"

namespace ochre::analysis {
namespace {

/// The share of the window by which rounding the coordinates of its six faces could change it.
double coarseness(const Region& window) {
  double share = 0;
  for (int axis = 0; axis < 3; ++axis)
    share += 0x1p-51 * std::max(-window.low[axis], window.high[axis]) / window.side(axis);
  return share;
}

Volume sampled(double value, double margin, std::uint64_t samples, const Region& window) {
  const double whole = window.volume();
  const double volume = std::min(value, whole);
  const double error = margin + coarseness(window) * whole;
  return {{volume, std::max(volume - error, 0.0), std::min(volume + error, whole)}, error, samples};
}

Volume combined(const solid::Repeats& repeats, const Region& window) {
  const Estimate mean =
      repeated_estimate(repeats.volumes, window.volume() / static_cast<double>(repeats.samples));
  return sampled(mean.value, mean.margin(), repeats.samples, window);
}

}  // namespace

void check_measurable(const Region& window) {
  for (int axis = 0; axis < 3; ++axis) {
    if (window.side(axis) < 1e-60 || window.side(axis) > 1e60)
      throw std::invalid_argument("each side of the box must be from 1e-60 to 1e60 long");
  }
  if (coarseness(window) > 1e-4) {
    throw std::invalid_argument(
        "the box is so small for its distance from the origin that 64-bit reals cannot divide it");
  }
}

Volume measure_volume(const field::Formula& formula, const Region& window,
                      const VolumeOptions& options, Stream stream) {
  check_measurable(window);
  const auto [method, samples, ray_axis] = options;
  if (method == VolumeMethod::points) {
    const Estimate share =
        share_estimate(solid::random_hits(formula, window, samples, stream), samples);
    return sampled(share.value * window.volume(), share.margin() * window.volume(), samples,
                   window);
  }
  if (method == VolumeMethod::sobol)
    return combined(solid::sobol_volumes(formula, window, samples, stream), window);
  if (method == VolumeMethod::rays) {
    const solid::RayVolumes found = solid::ray_volumes(formula, window, samples, ray_axis, stream);
    Volume volume = combined(found.repeats, window);
    volume.has_exact_rays = found.is_exact;
    return volume;
  }
  const auto [low, high, boxes] = solid::bracket_volume(formula, window, samples);
  return {{(low + high) / 2, low, high}, (high - low) / 2, boxes};
}

}  // namespace ochre::analysis
