// The window used when the user gives none.
#pragma once

#include <optional>

#include "kernels/grid.hpp"
#include "kernels/ifs/dynamics.hpp"

namespace ochre::ifs {

/// The smallest window with square pixels that holds the attractor's bounding box.
///
/// If the orbit provably stays inside the box itself, as for the gasket and the carpets, its edges
/// fall on pixel edges, so that pixels line up with the attractor's own cells. Otherwise there is a
/// margin of half a pixel. A window excludes its high edges, so some margin is needed, and a
/// thinner one would cut slivers of almost no measure off an attractor whose cells nearly line up.
/// Empty if no bound on the attractor is found.
std::optional<Window> default_window(const Dynamics& dynamics, Size size);

/// A window widened about its centre, so that its pixels are square.
Window with_square_pixels(const Window& window, Size size);

}  // namespace ochre::ifs
