// How large a mesh will be, before it is made.
//
// Nearly every vertex lies on a line of the lattice, where the line enters or leaves the solid. A
// few hundred lines, spread evenly, stand for them all.
#pragma once

#include "kernels/field/formula.hpp"
#include "kernels/solid/mesh/lattice.hpp"

namespace ochre::solid {

/// Errs on the high side, but can miss what lies between the lines.
double likely_vertices(const field::Formula& formula, const Lattice& lattice);

}  // namespace ochre::solid
