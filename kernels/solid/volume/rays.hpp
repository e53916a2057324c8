// Volume as the mean length inside of parallel rays, times the area that they pass through. They
// start at scrambled Sobol points on a face of the window.
#pragma once

#include "kernels/solid/volume/sobol.hpp"

namespace ochre::solid {

struct RayVolumes {
  Repeats repeats;
  /// Whether the rays were cut with quadrics in closed form, and not searched by intervals.
  bool is_exact;
};

/// The rays run along `axis`. The formula has not been lowered.
RayVolumes ray_volumes(const field::Formula& formula, const Region& window, std::uint64_t samples,
                       int axis, Stream stream);

}  // namespace ochre::solid
