// The systems that the IFS kernels and their baselines are timed on.
#pragma once

#include "benchmarks/family.hpp"
#include "kernels/ifs/default_window.hpp"
#include "kernels/ifs/orbit.hpp"
#include "kernels/ifs/probabilities.hpp"
#include "kernels/ifs/similarity.hpp"

namespace ochre::benchmarks {

/// Equally likely random maps. With four, the attractor fills a third of the grid.
struct Scene {
  Scene(int map_count, int side)
      : system(ifs::random_system(3, map_count)),
        dynamics(system, ifs::uniform_probabilities(system)),
        grid{{side, side}, ifs::default_window(dynamics, {side, side}).value()} {}

  /// For a case whose first arguments are the maps and the size.
  explicit Scene(const benchmark::State& state)
      : Scene(static_cast<int>(state.range(0)), static_cast<int>(state.range(1))) {}

  ifs::Orbit orbit(Generator generator = {}) const {
    return {dynamics, grid, make_stream(1, 0, "orbit"), generator};
  }

  ifs::System system;
  ifs::Dynamics dynamics;
  Grid grid;
};

inline const Group ifs_group{"ifs", {"maps", "size", "threads"}};

}  // namespace ochre::benchmarks
