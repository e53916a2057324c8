// The systems that the IFS kernels and their baselines are timed on.
#pragma once

#include "kernels/ifs/default_window.hpp"
#include "kernels/ifs/orbit.hpp"
#include "kernels/ifs/probabilities.hpp"
#include "kernels/ifs/similarity.hpp"

namespace ochre::benchmarks {

/// Equally likely random maps. With four, the attractor fills a third of the grid.
struct Scene {
  Scene(int map_count, int side)
      : maps(ifs::random_system(3, map_count).maps),
        grid{{side, side},
             ifs::default_window(maps, ifs::prove_contraction(maps).value(), {side, side})} {}

  ifs::Orbit orbit() const {
    return {ifs::Dynamics(maps, ifs::uniform_probabilities(maps)), grid,
            make_stream(1, 0, "orbit")};
  }

  std::vector<ifs::Affine> maps;
  Grid grid;
};

}  // namespace ochre::benchmarks
