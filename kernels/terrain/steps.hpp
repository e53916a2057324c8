// A sum of steps: random lines, each raising the ground on one side and lowering it on the other.
//
// The variance of a difference counts the lines between its ends, so H is 1/2. K steps of +-e, on
// lines spread evenly over a disc of radius r, give the variogram 4 e² K h / (pi r). The field is
// normal only in the limit: the excess kurtosis at lag h is 1 over the lines expected there.
//
// A line crosses each row once, so marking the crossings and summing along the row takes K n + n².
#pragma once

#include <cstdint>

#include "kernels/terrain/method.hpp"

namespace ochre::terrain {

enum class LineRule : std::uint8_t {
  invariant,        ///< A uniform angle and a uniform offset: the same density everywhere.
  point_and_angle,  ///< Through a uniform point of the grid, which crowds the centre.
  two_points,       ///< Through two such points, which crowds it more.
};

class StepSum final : public Method {
 public:
  /// Lines that are not invariant are scaled to the right mean variance at lag 1. A profile's steps
  /// are at uniform points, whatever the rule.
  StepSum(Size size, int steps, LineRule rule = LineRule::invariant)
      : size_(size), steps_(steps), rule_(size.rows == 1 ? LineRule::invariant : rule) {}

  static double memory(Size size, int steps, int threads);

  Heights sample(Stream stream) const override;
  std::vector<double> expected_variogram(std::span<const Difference> differences) const override {
    return rule_ == LineRule::invariant ? fbm_variogram(0.5, differences) : std::vector<double>();
  }

  /// Adds `sign` where x >= start + slope y, with y the row, and takes it away elsewhere.
  struct Line {
    double start;
    double slope;
    int sign;
  };

  /// The lines behind `sample(stream)` of a surface.
  std::vector<Line> lines(Stream stream) const;

 private:
  Profiles profile(Stream stream) const;
  double step_height(std::span<const Line> lines) const;

  Size size_;
  int steps_;
  LineRule rule_;
};

}  // namespace ochre::terrain
