// Fits a height field to a grid, and to a torus.
#pragma once

#include "kernels/cracks/torus.hpp"

namespace ochre::cracks {

enum class Edges : std::uint8_t { hold, wrap };

/// Stretches it by a tent filter: interpolation on a finer grid, and a mean on a coarser one.
Surface resampled(const Surface& field, Size size, Edges edges);

/// A Gaussian blur on the torus. The radius is its standard deviation, in pixels.
Surface smoothed(const Surface& field, double radius);

/// Whether the steps across its edges are no larger than those beside them, give or take chance.
bool tiles(const Surface& field);

/// Where opposite edges meet in a cliff, blends the outer sixteenth of each with the other. Nothing
/// moves, so a drawing keeps its place.
void join_edges(Surface& field);

/// The size from which `folded` makes a tile of `size`.
Size with_overlap(Size size);

/// A tile, from a larger field whose excess fades into the opposite side. The weights' squares sum
/// to 1, so that the overlap is as rough as the rest.
Surface folded(const Surface& field, Size size);

}  // namespace ochre::cracks
