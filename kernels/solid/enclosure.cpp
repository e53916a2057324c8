#include "kernels/solid/enclosure.hpp"

#include <algorithm>

#include "kernels/field/bounds.hpp"
#include "kernels/field/lowering.hpp"

namespace ochre::solid {
namespace {

using field::Bounds;
using field::Box;
using Range = field::Interval<double>;

/// Grows `hull` to hold the cells of `box` that may not be empty, after `depth` halvings.
void gather(field::Tape tape, const Box<double>& box, int depth, std::optional<Box<double>>& hull) {
  const auto octants = array_of<8>([&](int octant) {
    return array_of<3>([&](int axis) {
      const Range side = box[axis];
      return (octant >> axis & 1) == 0 ? Range{side.lo, side.centre()}
                                       : Range{side.centre(), side.hi};
    });
  });
  Bounds<double> bounds;
  bounds.run(tape, octants);
  std::vector<field::Node> shorter;
  for (int i = 0; i < 8; ++i) {
    const Box<double> grown = array_of<3>(
        [&](int axis) { return octants[i][axis].joined(hull.value_or(octants[i])[axis]); });
    const auto is_same = [](Range a, Range b) { return a.lo == b.lo && a.hi == b.hi; };
    if (bounds.range(i).is_outside() || (hull && std::ranges::equal(grown, *hull, is_same)))
      continue;
    if (depth == 1 || bounds.range(i).is_inside()) {
      hull = grown;
    } else {
      bounds.shorten(i, shorter);
      gather(shorter, octants[i], depth - 1, hull);
    }
  }
}

double longest_side(const Box<double>& box) {
  return std::max({box[0].hi - box[0].lo, box[1].hi - box[1].lo, box[2].hi - box[2].lo});
}

double volume(const Box<double>& box) {
  return (box[0].hi - box[0].lo) * (box[1].hi - box[1].lo) * (box[2].hi - box[2].lo);
}

std::optional<Box<double>> hull_within(field::Tape tape, double reach) {
  Box<double> box;
  box.fill({-reach, reach});
  // Cells get finer when the box stops shrinking, as it does where they are long beside a twist.
  for (int round = 0, levels = 3; round < 60 && levels <= 6; ++round) {
    std::optional<Box<double>> hull;
    gather(tape, box, levels, hull);
    if (!hull) return std::nullopt;
    levels += volume(*hull) > 0.75 * volume(box);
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
  return Region{{box[0].lo, box[1].lo, box[2].lo}, {box[0].hi, box[1].hi, box[2].hi}};
}

Region default_window(const field::Formula& formula) {
  return enclosure(formula).value_or(Region{{-1, -1, -1}, {1, 1, 1}});
}

}  // namespace ochre::solid
