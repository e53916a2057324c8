// Generalised dimensions of a histogram, by box counting.
//
// D_q is the slope of the Renyi entropy H_q = log(sum of p^q) / (1 - q) against log(1 / box side).
// At q = 0, 1 and 2 it is the box, information and correlation dimension.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/hits/count_distribution.hpp"
#include "analysis/statistics/estimate.hpp"
#include "kernels/grid.hpp"

namespace ochre::analysis {

struct Dimension {
  /// The interval reflects only the scatter about the line, and not the bias of a finite range.
  Estimate estimate;
  double finest = NAN;  ///< The range of box sides fitted, in pixels.
  double coarsest = NAN;
};

class BoxCounts {
 public:
  BoxCounts(const Raster<std::uint64_t>& hits, const CountDistribution& pixels);

  /// For q = 0, 1 or 2. The fit starts at the first side where the orbit has missed under 1% of
  /// what H_q weighs (boxes for q = 0, mass otherwise). It ends at 16 boxes across, or later if it
  /// needs three sides.
  Dimension dimension(int q) const;

 private:
  struct Level {
    double side;
    double log_boxes_across;
    CountDistribution counts;
  };

  std::span<const Level> range(int q) const;

  std::vector<Level> levels_;
};

}  // namespace ochre::analysis
