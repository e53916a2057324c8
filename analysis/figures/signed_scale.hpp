// The colour scale of a heat map whose sign is the point.
#pragma once

#include <vector>

#include "analysis/figures/figure.hpp"
#include "analysis/figures/ticks.hpp"

namespace ochre::analysis {

/// Each side of zero has its own scale. It reaches the side's largest value, leaving aside those
/// over twice its 90th percentile, so that a few extremes cannot bleach the rest.
struct SignedScale {
  explicit SignedScale(const Figure& figure);

  /// -1 at `reach.low` and below, 0 at zero, and 1 at `reach.high` and above. NaN stays NaN.
  double shade(double value) const;
  /// Round values, at their shades.
  std::vector<Tick> ticks() const;

  Extent reach;
  bool is_exceeded = false;
};

}  // namespace ochre::analysis
