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

}  // namespace ochre::cracks
