// What theory says of a system of similarities whose images do not overlap.
#pragma once

#include <optional>
#include <vector>

#include "analysis/prediction/forecast.hpp"

namespace ochre::analysis {

class SelfSimilar {
 public:
  /// Empty unless all maps are similarities of the plane, picked independently, and the images of
  /// the attractor's convex hull at most touch. That proves the open set condition, but can miss
  /// it.
  static std::optional<SelfSimilar> recognise(const ifs::Dynamics& dynamics);

  /// The generalised dimension D, which solves: sum of p^q r^((1 - q) D) = 1.
  double dimension(double q) const;

  /// The power of the resolution at which iterations grow, up to logarithms. To light every pixel
  /// or come within a distance it is max(log p / log r); to light a fixed share, the local
  /// dimension at a typical pixel; and to match the measure, the dimension at q = 1/2.
  double exponent(Aim aim) const;

 private:
  struct Map {
    double log_probability;
    double log_ratio;
  };

  /// The mean of log p over that of log r, with each map weighted by p^q r^power.
  double local_dimension(double q, double power) const;

  std::vector<Map> maps_;
};

}  // namespace ochre::analysis
