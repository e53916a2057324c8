// Whether floats, which are twice as fast as doubles, are enough for a formula.
#pragma once

#include "kernels/field/bounds.hpp"

namespace ochre::field {

enum class Precision : std::uint8_t { floats, doubles };

/// For a box that is sampled at `steps` points along its longest side. One pass of intervals
/// decides. It takes doubles if a float would overflow or underflow, if an offset would leave a
/// value under 64 floats for each step, or if a noise or a wave is taken far from its origin.
Precision precision_for(Tape tape, const Box<double>& box, int steps);

}  // namespace ochre::field
