// The variogram: the mean square of height differences against their lag. It grows as lag^2H.
//
// First differences also measure the field's overall tilt, which at high H is most of them, and
// makes the fit noisy and low. Second differences do not see a plane.
#pragma once

#include <vector>

#include "analysis/terrain/scaling.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

inline int longest_lag(int shorter_side, int order) { return shorter_side / 2 / order; }

struct Variogram {
  enum Direction : std::uint8_t { along_x, along_y, falling, rising };

  /// At lags 1 to 8, doublings up to a quarter of the shorter side, and the lags to be fitted, as
  /// far as `longest_lag`.
  template <class Real>
  Variogram(const Raster<Real>& heights, WholeRange fit_range, int difference_order);

  /// By lag. A diagonal lag is that many samples along each axis. Profiles have only `along_x`.
  std::vector<double> along(Direction direction) const;
  /// In the order of `along_axes`.
  std::vector<double> on_axes() const;

  /// From both axes together.
  HurstFit fit() const;

  int dimensions;
  int order;
  WholeRange fitted;
  std::vector<int> fitted_lags;  ///< 1, 2, 4 and 8 for the range from 1 to 8.
  std::vector<int> lags;

 private:
  Size size_;
  std::vector<BlockMean> means_;
};

}  // namespace ochre::analysis
