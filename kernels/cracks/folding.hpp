// Makes a tile from a height field that is a little larger.
#pragma once

#include "kernels/cracks/torus.hpp"

namespace ochre::cracks {

/// The size from which `folded` makes a tile of `size`.
Size with_overlap(Size size);

/// The field's excess fades into the opposite side, once the whole tile is bent to bring the two
/// to one level. So the overlap is about as steep and as rough as the rest.
Surface folded(const Surface& field, Size size);

}  // namespace ochre::cracks
