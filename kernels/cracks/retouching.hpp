// Steps that prepare a guide, or finish a cracked surface. All of them keep it tiling.
#pragma once

#include "kernels/cracks/torus.hpp"

namespace ochre::cracks {

struct Retouch {
  enum class Kind : std::uint8_t {
    /// A Gaussian blur, with a standard deviation of `amount` pixels.
    smooth,
    /// Turns the range of heights upside down.
    invert,
    /// Heights under the share `amount` of the range are raised to that level.
    threshold,
    /// Stretches the range to [0, 1], then `amount` times more about its middle, and clips it.
    contrast,
    /// Thins the ground above the share `amount` of the range to lines one pixel wide, with the
    /// same pieces and holes. The rest drops to the least height.
    crest,
  };

  Kind kind;
  double amount;
};

/// A level field has no range, and no step changes it.
void retouch(Surface& heights, Retouch step);

}  // namespace ochre::cracks
