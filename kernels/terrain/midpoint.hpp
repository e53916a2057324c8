// Midpoint displacement: halve a grid again and again, setting each new point to the mean of its
// parents plus a normal displacement. Time is linear in the samples.
//
// The grid is the top left corner of an endless lattice of squares, whose side is the least power
// of two that spans it, so any size works and edges need no rule of their own. Points set early
// keep their heights, so increments are not stationary, and creases run along the first cuts. A
// profile is exact at H = 1/2.
#pragma once

#include "kernels/terrain/method.hpp"
#include "kernels/terrain/subdivision.hpp"

namespace ochre::terrain {

class Midpoint final : public Method {
 public:
  /// A displacement goes as the distance between its parents to the power `hurst`, in (0, 1]. The
  /// corners' share is that which a profile needs; at 1 that would be all, and the share at 1/2 is
  /// used. The whole is scaled so that the variogram at lag 1, over both axes, is 1.
  /// A surface has at most 2^20 samples along a side.
  Midpoint(Size size, double hurst, Subdivision subdivision);

  Heights sample(Stream stream) const override;
  std::vector<double> expected_variogram(std::span<const Difference> differences) const override;

 private:
  /// Standard deviations, at the cut that leaves points 2^level apart.
  double edge_deviation(int level) const;
  double centre_deviation(int level) const;
  double corner_deviation() const;
  double mean_square(std::span<const Sensitivity> levels) const;

  Profiles profile(Stream stream) const;
  Surface lattice(Size size, int level, Stream stream) const;

  Size size_;
  double hurst_;
  Subdivision subdivision_;
  int levels_;
  double scale_ = 1;
};

}  // namespace ochre::terrain
