// Histograms with different bins, side by side on one axis, as in a bifurcation diagram.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/figures/ticks.hpp"

namespace ochre::analysis {

/// Bins meet halfway between their centres, which rise. If those all coincide, as for an orbit at
/// rest, it is a unit mass at that point.
struct Histogram {
  std::vector<double> centres;
  std::vector<double> densities;
};

struct DensityStack {
  Extent range{};
  std::size_t bins = 0;                        ///< Equal parts of the range.
  std::vector<std::vector<double>> columns{};  ///< A density for each bin, or none at all.

  double bin_width() const { return (range.high - range.low) / static_cast<double>(bins); }
  double centre(std::size_t bin) const {
    return range.low + (static_cast<double>(bin) + 0.5) * bin_width();
  }

  /// The density h that is drawn half dark, where d has darkness d / (d + h). It is near the mean,
  /// so that broad bands keep their detail while sharp lines, far denser, approach black.
  double half_tone() const;
};

/// A column for each group: the mean of its histograms. The bins cover them all, and are as fine as
/// the finest, up to `most_bins`. Mass is shared out by overlap, and so conserved.
DensityStack stacked(const std::vector<std::vector<Histogram>>& groups, std::size_t most_bins);

}  // namespace ochre::analysis
