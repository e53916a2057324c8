// Whether floats, which are twice as fast as doubles, are enough for a formula.
#pragma once

#include "kernels/field/bounds.hpp"

namespace ochre::field {

enum class Precision : std::uint8_t { floats, doubles };

/// For a box that is sampled at `steps` points along its longest side. It takes doubles if
/// intervals show that a float would overflow or underflow, that an offset would leave a value
/// under 64 floats for each step, or that a noise or a wave is taken far from its origin. It also
/// does if floats give another sign than doubles, or under eight of their bits, at any of 64
/// points.
Precision precision_for(Tape tape, const Box<double>& box, int steps);

}  // namespace ochre::field
