// Joins patches into one mesh, in which each vertex appears once.
#pragma once

#include "kernels/solid/mesh/lattice.hpp"
#include "kernels/solid/mesh/mesh.hpp"
#include "kernels/solid/mesh/patch.hpp"

namespace ochre::solid {

/// The patches may come in any order. They have fewer than 2^32 vertices in all.
Mesh stitch(std::vector<Patch> patches, const Lattice& lattice);

}  // namespace ochre::solid
