// Intervals from a single field, by leaving out each of its 16 blocks in turn.
#pragma once

#include <array>
#include <functional>

#include "analysis/statistics/estimate.hpp"
#include "kernels/grid.hpp"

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
/// `gain` is the variance of one block's statistic over that of the whole field's. Where it is
/// under their number, the blocks share an error that their scatter cannot show.
Estimate jackknife(const std::function<double(int left_out)>& statistic, double gain = block_count);

/// From an estimate of the logarithm.
inline Estimate exponential(const Estimate& logarithm) {
  return {std::exp(logarithm.value), std::exp(logarithm.low), std::exp(logarithm.high)};
}

/// Mean squares of differences, taken over a field.
struct SquaresLayout {
  Size size;
  int dimensions;
  int order;

  /// The gain in fractional Brownian motion. Past the `lag`, the squares' correlation falls as the
  /// distance to the power 4 (H - order), and its integral over a region sets the variance there.
  double gain(double hurst, double lag) const;
};

}  // namespace ochre::analysis
