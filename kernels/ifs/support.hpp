// The pixels that have positive invariant measure, found without an orbit, and bracketed.
//
// The attractor is the union of its pieces f_w(A), over compositions w of the maps. A pixel is *in*
// once the image of one typical point lands in it, and *out* once no piece's hull overlaps it.
// Branch and bound splits blocks of pixels and the pieces over them in turn. Touching an edge is
// not overlapping, so the gasket has exactly 3^k pixels at size 2^k. The result does not depend on
// the probabilities, as long as they are positive.
#pragma once

#include <cstdint>

#include "kernels/grid.hpp"
#include "kernels/ifs/dynamics.hpp"

namespace ochre::ifs {

struct Support {
  Raster<std::uint8_t> mask;  ///< 1 where a pixel is known to be in.
  std::size_t pixels = 0;     ///< How many are.
  std::size_t doubtful = 0;   ///< How many more could be: the search's work limit left them open.
};

/// The attractor must be bounded. Throws std::invalid_argument if none of it is in the window.
Support find_support(const Dynamics& dynamics, const Grid& grid);

}  // namespace ochre::ifs
