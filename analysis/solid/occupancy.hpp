// A solid as the cells of a box whose centres are inside it, for comparing solids.
#pragma once

#include <vector>

#include "kernels/bitmap.hpp"
#include "kernels/field/formula.hpp"

namespace ochre::analysis {

class Occupancy {
 public:
  Occupancy(const field::Formula& formula, const Region& window, const Divisions& cells);

  /// The cells in both over the cells in either (Jaccard's index), or NaN if both are empty. The
  /// other must have the same window and cells.
  double likeness(const Occupancy& other) const;

 private:
  std::vector<Bitmap> layers_;
};

}  // namespace ochre::analysis
