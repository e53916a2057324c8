// Grey levels in proportion to a value, between two limits.
#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "kernels/buffer.hpp"

namespace ochre::analysis {

struct Stretch {
  double black = 0;
  double white = 0;

  /// From 0 at `black` to 1 at `white`; 0 if they are equal, or the value is not finite.
  double share(double value) const {
    if (!std::isfinite(value) || white <= black) return 0;
    return std::clamp((value - black) / (white - black), 0.0, 1.0);
  }
};

/// From the least finite value to the greatest.
template <class Values>
Stretch full_stretch(const Values& values) {
  Stretch stretch{HUGE_VAL, -HUGE_VAL};
  for (const auto stored : values) {
    const auto value = static_cast<double>(stored);
    if (std::isfinite(value))
      stretch = {std::min(stretch.black, value), std::max(stretch.white, value)};
  }
  return stretch.black <= stretch.white ? stretch : Stretch{};
}

/// From the 1st percentile of the finite values to the 99th. If those are equal, the few values
/// that differ are all there is to see, so it is the full stretch.
template <class T>
Stretch percentile_stretch(const Buffer<T>& values) {
  Buffer<T> finite;
  finite.reserve(values.size());
  std::copy_if(values.begin(), values.end(), std::back_inserter(finite),
               [](T value) { return std::isfinite(static_cast<double>(value)); });
  if (finite.empty()) return {};
  const auto at_rank = [&](std::size_t rank) {
    std::nth_element(finite.begin(), finite.begin() + rank, finite.end());
    return static_cast<double>(finite[rank]);
  };
  const std::size_t tail = (finite.size() - 1) / 100;
  const Stretch stretch{at_rank(tail), at_rank(finite.size() - 1 - tail)};
  return stretch.black < stretch.white ? stretch : full_stretch(finite);
}

/// `Level` is an unsigned integer, whose greatest value is white.
template <class Level, class T>
Buffer<Level> stretched(const Buffer<T>& values, Stretch stretch) {
  Buffer<Level> levels(values.size());
  std::transform(values.begin(), values.end(), levels.begin(), [&](T value) {
    const double level =
        std::numeric_limits<Level>::max() * stretch.share(static_cast<double>(value));
    return static_cast<Level>(level + 0.5);  // NOLINT(bugprone-incorrect-roundings): not negative
  });
  return levels;
}

}  // namespace ochre::analysis
