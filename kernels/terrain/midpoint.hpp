// Midpoint displacement: halve a grid again and again, setting each new point to the mean of its
// parents plus a normal displacement. Time is linear in the samples.
//
// The grid is the top left corner of an endless lattice of squares, whose side is the least power
// of two that spans it, so any size works and edges need no rule of their own. Points set early
// keep their heights, so increments are not stationary, and creases run along the first cuts. A
// profile is exact at H = 1/2.
#pragma once

#include <cstdint>

#include "kernels/terrain/method.hpp"

namespace ochre::terrain {

enum class Subdivision : std::uint8_t {
  /// Each edge's midpoint from its ends, then the centre from the top and bottom midpoints.
  midpoint,
  /// The centre from the four corners, then each edge's midpoint from its ends and two centres.
  diamond_square,
};

class Midpoint final : public Method {
 public:
  /// A displacement goes as the distance between its parents to the power `hurst`, in (0, 1]. Its
  /// size is that which a profile needs. At 1 that would be zero, and the size at 1/2 is used.
  Midpoint(Size size, double hurst, Subdivision subdivision);

  Heights sample(Stream stream) const override;
  std::vector<double> expected_variogram(std::span<const Difference> differences) const override;

 private:
  /// Standard deviations, at the cut that leaves points 2^level apart.
  double edge_deviation(int level) const;
  double centre_deviation(int level) const;
  double corner_deviation() const;

  Profiles profile(Stream stream) const;
  Surface lattice(Size size, int level, Stream stream) const;

  Size size_;
  double hurst_;
  Subdivision subdivision_;
  int levels_;
};

}  // namespace ochre::terrain
