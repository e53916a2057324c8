#include "kernels/solid/enclosure.hpp"

#include <algorithm>

#include "kernels/field/lowering.hpp"
#include "kernels/solid/octants.hpp"

namespace ochre::solid {
namespace {

using field::Box;
using Range = field::Interval<double>;

/// Of the cells of `box` that may not be empty.
std::optional<Box<double>> hull_of(field::Tape tape, const Box<double>& box, int halvings) {
  std::optional<Box<double>> hull;
  const auto sticks_out = [&](const Box<double>& cell) {
    const auto holds = [](Range outer, Range inner) {
      return outer.lo <= inner.lo && inner.hi <= outer.hi;
    };
    return !hull || !std::ranges::equal(*hull, cell, holds);
  };
  for_occupied(tape, box, halvings, sticks_out, [&](const Box<double>& cell) {
    hull = array_of<3>([&](int axis) { return cell[axis].joined(hull.value_or(cell)[axis]); });
  });
  return hull;
}

double longest_side(const Box<double>& box) {
  return std::max({box[0].hi - box[0].lo, box[1].hi - box[1].lo, box[2].hi - box[2].lo});
}

std::optional<Box<double>> hull_within(field::Tape tape, double reach) {
  Box<double> box;
  box.fill({-reach, reach});
  // Cells get finer when the box stops shrinking, as it does where they are long beside a twist.
  for (int round = 0, levels = 3; round < 60 && levels <= 6; ++round) {
    const std::optional<Box<double>> hull = hull_of(tape, box, levels);
    if (!hull) return std::nullopt;
    levels += region_of(*hull).volume() > 0.75 * region_of(box).volume();
    box = *hull;
  }
  if (std::ranges::any_of(box, [&](Range side) { return side.magnitude() == reach; }))
    return std::nullopt;
  return box;
}

}  // namespace

std::optional<Region> enclosure(const field::Formula& formula) {
  const field::Formula lowered = field::lower(formula, field::Goal::sign);
  // The near search comes first, since far out intervals may be too loose to rule anything out.
  std::optional<Box<double>> hull = hull_within(lowered.nodes, furthest_search);
  if (!hull) hull = hull_within(lowered.nodes, furthest_search * furthest_search);
  if (!hull) return std::nullopt;
  const double longest = longest_side(*hull);
  // A lone point's hull is a few roundings wide, and no window can be made of it.
  if (std::ranges::any_of(*hull, [&](Range side) { return longest < 0x1p-46 * side.magnitude(); }))
    return std::nullopt;
  // A plate or a rod should still fill its box, and a sheet's box needs some thickness.
  const Box<double> box = array_of<3>([&](int axis) {
    const Range side = (*hull)[axis];
    return side.widened(std::clamp((side.hi - side.lo) / 8, 1e-6 * longest, longest / 32));
  });
  return region_of(box);
}

Region default_window(const field::Formula& formula) {
  return enclosure(formula).value_or(Region{{-1, -1, -1}, {1, 1, 1}});
}

}  // namespace ochre::solid
