// Tells whether a window leaves out part of a solid.
//
// It looks for a point of the solid: first just beyond the window's faces, then far and wide.
// Intervals rule out empty cells, and of the rest, those with the least values are divided further.
// So "yes" is certain, and "no" is unless the search ran out of cells, as it may for a speck.
#pragma once

#include "kernels/field/formula.hpp"

namespace ochre::solid {

/// A solid that only touches the window, or passes it by under 10^-9 of its side, is not cut off.
bool is_cut_off(const field::Formula& formula, const Region& window);

}  // namespace ochre::solid
