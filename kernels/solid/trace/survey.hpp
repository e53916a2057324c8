// What intervals tell of a whole window, before any ray is cast.
#pragma once

#include <vector>

#include "kernels/solid/octants.hpp"

namespace ochre::solid {

/// Coarse cells of the window that hold all of the solid in it, or the window if there is none.
std::vector<Region> occupied_cells(const field::Formula& formula, const Region& window);

/// A bound on the gradient's length, in the part of the window that is outside the solid. The cell
/// with the worst bound is split, up to 1024 times. Infinite at a jump, a pole or NaN.
double gradient_bound(field::Tape tape, const Region& window);

}  // namespace ochre::solid
