// Volume as the share of points that are inside.
//
// Points in a cell that intervals settle are counted without being made. That changes no estimate,
// and leaves about n^(2/3) of n points to be evaluated.
#pragma once

#include "kernels/solid/volume/sobol.hpp"

namespace ochre::solid {

/// How many of `samples` independent, uniform points are inside.
std::uint64_t random_hits(const field::Formula& formula, const Region& window,
                          std::uint64_t samples, Stream stream);

Repeats sobol_volumes(const field::Formula& formula, const Region& window, std::uint64_t samples,
                      Stream stream);

}  // namespace ochre::solid
