// Intervals from a single field, by leaving out each of its 16 blocks in turn.
#pragma once

#include <array>
#include <functional>

#include "analysis/statistics/estimate.hpp"

namespace ochre::analysis {

inline constexpr int block_count = 16;

/// A mean over a field, kept by block.
struct BlockMean {
  static constexpr int none = block_count;

  /// NaN if there is nothing to average.
  double without(int block) const;
  double value() const { return without(none); }
  BlockMean& operator+=(const BlockMean& other);

  std::array<double, block_count> sums{};
  std::array<double, block_count> counts{};
};

/// A statistic with its 95% interval, from its values without each block, and without none.
///
/// A mean's variance is taken to fall as the area to the power `decay`. That is 1 for independent
/// blocks. Where it is less, the blocks share an error that their scatter cannot show.
Estimate jackknife(const std::function<double(int left_out)>& statistic, double decay = 1);

/// The decay for a mean of squared differences in fractional Brownian motion, whose correlations
/// fall as the distance to the power 4 (H - order).
double squares_decay(double hurst, int dimensions, int order);

}  // namespace ochre::analysis
