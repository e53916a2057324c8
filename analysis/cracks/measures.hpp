// The statistics of a crack network.
#pragma once

#include <span>
#include <vector>

#include "analysis/cracks/arcs.hpp"
#include "kernels/cracks/network.hpp"

namespace ochre::analysis {

struct NetworkMeasures {
  /// Of each cell, over their mean.
  std::vector<double> areas;
  /// Of each cell. Four cells at one corner are taken to hide a side shorter than a pixel, which
  /// goes to the pair that a Voronoi diagram would give it to.
  std::vector<double> sides;
  /// The three of each junction whose arms all have a direction, in degrees.
  std::vector<double> angles;
  double length = 0;  ///< In pixels.
  /// The length of the arcs between junctions, over that of their chords.
  double tortuosity = 0;
};

/// What is known of the cells, which helps where pixels are too coarse.
enum class Geometry : std::uint8_t {
  any,
  /// Two cells share at most one side, however pixels break up a sharp corner.
  convex,
  /// Besides, a side is at right angles to the line between its seeds, however short it is.
  voronoi,
};

Geometry geometry_of(const cracks::Fracture& fracture);

NetworkMeasures measure_network(const cracks::Level& level, Geometry geometry);

struct GuideMeasures {
  /// The share of the guide's crest lines that have a crack near them.
  double followed;
  /// The share of all pixels that do.
  double by_chance;
};

/// The crests are those of the ground above half of the guide's range. Near is within half the mean
/// thickness of that ground, and one pixel more, but at most 32.
GuideMeasures measure_guide(const cracks::Level& level, const cracks::Surface& guide);

/// The share of the values in each of `bins` equal bins from `low`. Some may be in none.
std::vector<double> shares_in_bins(std::span<const double> values, double low, double width,
                                   int bins);

struct Spread {
  double mean;
  double variance;  ///< Of the values as a whole population.
};

Spread spread_of(std::span<const double> values);

}  // namespace ochre::analysis
