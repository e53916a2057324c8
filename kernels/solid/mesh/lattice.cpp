#include "kernels/solid/mesh/lattice.hpp"

#include <cmath>
#include <stdexcept>

#include "kernels/field/render.hpp"

namespace ochre::solid {

Lattice::Lattice(const Region& window, const Divisions& cells) : window_(window), cells_(cells) {
  for (int axis = 0; axis < 3; ++axis) {
    const double low = window.low[axis];
    const double high = window.high[axis];
    const double length = spacing(axis);
    const int count = cells[axis];
    // A triangle's area is the root of a fourth power of lengths.
    if (length < 1e-60 || length > 1e60)
      throw std::invalid_argument("the sides of its cells must be from 1e-60 to 1e60");
    if (!field::resolves(low, high, static_cast<int>(count / vertex_margin))) {
      throw std::invalid_argument(
          "it is so small for its distance from the origin that 64-bit reals cannot place "
          "vertices within its cells");
    }
    const auto position = [&](int index) {
      if (index == 0 || index == count) return index == 0 ? low : high;
      return (low / 2 + high / 2) + (index - count / 2.0) * length;
    };
    const double reach = std::max(std::abs(low), std::abs(high));
    const bool suits_floats =
        reach < 1e38 && length >= std::max(4 * field::epsilon<float> * reach, 1e-37);
    for (int index = 0; index < count; ++index) {
      const double from = position(index);
      const double to = position(index + 1);
      Step step{from, to - from, from + vertex_margin * length, to - vertex_margin * length};
      if (suits_floats) {
        step.least = std::max<double>(step.least, std::nextafterf(float(from), HUGE_VALF));
        step.most = std::min<double>(step.most, std::nextafterf(float(to), -HUGE_VALF));
      }
      steps_[axis].push_back(step);
    }
    steps_[axis].push_back({high, 0, high, high});
  }
}

Lattice Lattice::cubic(const Region& region, const Divisions& most) {
  double spacing = 0;
  for (int axis = 0; axis < 3; ++axis) spacing = std::max(spacing, region.side(axis) / most[axis]);
  Region window = region;
  Divisions cells{};
  for (int axis = 0; axis < 3; ++axis) {
    const double needed = std::ceil(region.side(axis) / spacing);
    cells[axis] = needed < most[axis] ? std::max(static_cast<int>(needed), 1) : most[axis];
    const double excess = std::max(cells[axis] * spacing - region.side(axis), 0.0);
    window.low[axis] -= excess / 2;
    window.high[axis] += excess / 2;
  }
  return {window, cells};
}

}  // namespace ochre::solid
