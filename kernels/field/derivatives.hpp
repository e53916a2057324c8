// Runs a tape with forward automatic differentiation, at points or over boxes.
#pragma once

#include <vector>

#include "kernels/field/bounds.hpp"

namespace ochre::field {

/// A value and its derivatives by x, y and z.
template <class T>
struct Jet {
  T value;
  std::array<T, 3> gradient;
};

/// `T` is double, or Interval<double>. At a crease, a point takes one side's gradient, and a box
/// holds both. Over a box with a jump, the gradient is unbounded.
template <class T>
class Derivatives {
 public:
  /// For at most `lanes` places. The results last until the next call.
  std::span<const Jet<T>> run(Tape tape, std::span<const std::array<T, 3>> places);

 private:
  std::vector<Jet<T>> jets_;
};

}  // namespace ochre::field
