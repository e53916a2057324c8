// How much of each ray is inside a solid. Rays run along z, from the x and y of a block's points.
#pragma once

#include "kernels/solid/volume/cells.hpp"

namespace ochre::solid {

struct Rays {
  const PointBlock& through;
  int rows;
  field::Interval<double> z;
};

/// Adds each ray's length inside to its lane. The tape is lowered from `as_quadrics`.
void add_exact_chords(field::Tape tape, const Rays& rays, Tally& lengths);

struct Search {
  double crossing;  ///< How closely to find a crossing.
  double feature;   ///< How closely to look between two points that are on the same side.
  /// Open pieces in a unit of length, past which intervals are too loose to be worth it.
  double most_pieces;
  Stream stream;
};

/// The same for any tape. A piece of a ray is halved until intervals settle it, so nothing hides
/// between samples. What is left is judged at one random point, which is right on average.
void add_searched_chords(field::Tape tape, const Rays& rays, const Search& search, Tally& lengths);

}  // namespace ochre::solid
