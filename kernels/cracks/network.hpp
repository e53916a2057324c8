// A crack network: cells at one or more scales, bent by noise and drawn to a guide.
#pragma once

#include <optional>

#include "kernels/cracks/flood.hpp"

namespace ochre::cracks {

struct Level {
  Seeds seeds;
  Labels labels;
};

/// The coarsest level is first. Each cell lies within one cell of the level before.
using Network = std::vector<Level>;

/// A field that tiles, and how much it counts, from 0 to 1.
struct Influence {
  Surface heights;
  double strength;
};

struct Fracture {
  Scatter scatter;  ///< Of the finest level.
  /// How many levels there are. Each is twice as coarse as the next.
  int scales = 1;
  Method method = Method::pointwise;
  /// Only its detail below the size of a cell counts, and not its offset or amplitude. The slowness
  /// is the exponential of that detail, in units of its RMS, times a multiple of the strength.
  std::optional<Influence> noise{};
  /// From 0 to 1. A seed on high ground first moves off it, or its cell would breach the fence.
  std::optional<Influence> guide{};

  /// If so, the cells are exact Voronoi cells, by either method.
  bool is_straight() const {
    return (!noise || noise->strength == 0) && (!guide || guide->strength == 0);
  }
};

Network crack(const Fracture& fracture);

}  // namespace ochre::cracks
