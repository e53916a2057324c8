// One step of fast marching: |grad T| = cost, solved at a pixel from the times beside it.
//
// Differences across a curved front are biased, most near its seed. So each neighbour's time first
// loses the part that the curvature of the straight distance explains.
#pragma once

#include <algorithm>
#include <cmath>

namespace ochre::cracks {

/// A pixel's two neighbours along one axis, and its offset from the seed.
struct Stencil {
  float offset;
  float weight;
  bool owns_before;
  bool owns_after;
  float before;
  float after;
};

/// When a cell's front gets to a pixel, by Godunov's upwind rule. It has no branch.
inline float arrival(Stencil across, Stencil down, float cost) {
  constexpr float never = 1e18F;
  const float squared = across.offset * across.offset + down.offset * down.offset;
  const float distance = std::sqrt(squared);
  const float inverse = 1 / std::max(distance, 1e-3F);

  struct Upwind {
    float own;      ///< The earlier of the cell's two neighbours, as if the front were straight.
    float rival;    ///< The time of the neighbour towards the seed, if another cell has it.
    float outward;  ///< What the step from `own` costs a front that comes straight from the seed.
  };
  const auto upwind = [=](Stencil axis) {
    const float before = axis.owns_before ? axis.before : never;
    const float after = axis.owns_after ? axis.after : never;
    const float outward = before <= after ? axis.offset : -axis.offset;
    const float bend = std::sqrt(std::max(squared - 2 * outward + axis.weight, 0.0F)) - distance +
                       outward * inverse;
    const float rival_before = axis.owns_before ? never : axis.before;
    const float rival_after = axis.owns_after ? never : axis.after;
    return Upwind{std::min(before, after) - cost * std::min(bend, 0.5F),
                  axis.offset > 0 ? rival_before : rival_after, cost * outward * inverse};
  };
  // Where a rival hides the cell's own time, guess it. Else cracks would cling to the axes.
  const auto time_along = [=](Upwind axis, Upwind other) {
    const float guess = std::max(axis.rival, other.own + other.outward - std::abs(axis.outward));
    return std::min(axis.own, other.outward > 0 ? guess : never);
  };
  const float first = time_along(upwind(across), upwind(down));
  const float second = time_along(upwind(down), upwind(across));
  const float gap = std::min(std::abs(first - second), cost);
  return std::min(first, second) + (gap + std::sqrt(2 * cost * cost - gap * gap)) / 2;
}

}  // namespace ochre::cracks
