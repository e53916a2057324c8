// A box around the attractor of any system, in space or with Markov choices too.
#pragma once

#include <optional>

#include "kernels/ifs/dynamics.hpp"

namespace ochre::ifs {

struct Cuboid {
  Vector low;
  Vector high;

  Window shadow() const { return {low[0], high[0], low[1], high[1]}; }
};

/// Best-first branch and bound over the compositions that can occur, from a ball that they all send
/// into itself. It stops within 10^-5 of the ball's size, or at a work limit with the bound that it
/// has. Empty if no such ball is found.
std::optional<Cuboid> spatial_bounds(const Dynamics& dynamics);

}  // namespace ochre::ifs
