// Generalised dimensions of a histogram, by box counting.
//
// D_q is the slope of the Renyi entropy H_q = log(sum of p^q) / (1 - q) against log(1 / box side).
// At q = 0, 1 and 2 it is the box, information and correlation dimension. Boxes grow from one pixel
// by factors of 2 (or 3 or 5, if the size is such a power), and are spread evenly over the grid, so
// that none hangs over its edge.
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

/// A point of the multifractal spectrum: boxes whose mass goes as side^alpha have dimension f.
struct Singularity {
  double alpha;
  double f;
};

class BoxCounts {
 public:
  BoxCounts(const Raster<std::uint64_t>& hits, CountDistribution pixels);

  /// The fit starts at the first side where the orbit has missed under 1% of what H_q weighs (boxes
  /// for q < 1, mass otherwise), and where shot noise moves it by under 1%, unless it is corrected
  /// for that, as at q = 0, 1 and 2. It ends at 16 boxes across, or later if it needs three sides.
  Dimension dimension(double q) const;

  /// By Chhabra and Jensen's direct method.
  Singularity singularity(double q) const;

 private:
  struct Level {
    double side;
    double log_boxes_across;
    CountDistribution counts;
  };

  std::span<const Level> range(double q, bool is_corrected) const;

  std::vector<Level> levels_;
};

}  // namespace ochre::analysis
