// The cracks between labels on a torus, as arcs that run from one junction to the next.
//
// An arc is traced along the sides of pixels, through their middles. That staircase is then
// straightened by Douglas and Peucker's rule, so that a straight crack at any angle has its true
// length, and wiggles under about a pixel and a half do not count.
#pragma once

#include <array>
#include <vector>

#include "kernels/cracks/torus.hpp"

namespace ochre::analysis {

struct Arc {
  std::array<std::uint32_t, 2> cells;
  Point start;
  double length;
  /// The distance between its ends, or NaN for a loop that meets no junction.
  double chord;
};

/// A corner of pixels where three or four arcs meet.
struct Junction {
  Point place;
  std::array<std::uint32_t, 4> cells;  ///< Clockwise from the upper left.
  /// The direction in which each arc leaves, in degrees, from a line fitted to its first part. NaN
  /// for an arc of under `shortest_arm` sides of pixels.
  std::vector<double> arms{};
};

inline constexpr int shortest_arm = 6;

struct CrackGraph {
  std::vector<Arc> arcs;
  std::vector<Junction> junctions;
};

/// Directions are fitted to at most `arm_length` sides of pixels.
CrackGraph trace_cracks(const cracks::Labels& labels, int arm_length);

}  // namespace ochre::analysis
