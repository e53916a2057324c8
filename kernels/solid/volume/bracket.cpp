#include "kernels/solid/volume/bracket.hpp"

#include <algorithm>

#include "kernels/field/lowering.hpp"
#include "kernels/solid/volume/cells.hpp"

namespace ochre::solid {
namespace {

constexpr int deepest = 3 * Cell::most_halvings;
/// Halvings from one trial walk to the next.
constexpr int stride = 4;
/// By how much a halving multiplies the cells on a surface: 2^(2/3).
constexpr double surface_growth = 1.587;
/// Far more than the relative rounding of a sum over the deepest tree.
constexpr double rounding = 0x1p-40;

/// How many more halvings multiply the work by about `room`.
int halvings_for(double room, double growth) {
  int halvings = 0;
  for (; room >= growth; ++halvings) room /= growth;
  return halvings;
}

}  // namespace

Bracket bracket_volume(const field::Formula& formula, const Region& window, std::uint64_t boxes) {
  const field::Formula lowered = field::lower(formula, field::Goal::sign);
  const auto walk_to = [&](int depth) {
    return walk_cells(lowered.nodes, window, {.depth = depth, .measure_cost = 8});
  };
  int depth = std::max(1, std::min(stride, halvings_for(static_cast<double>(boxes), 2)));
  Findings found = walk_to(depth);
  std::uint64_t spent = found.boxes;
  double growth = 2;
  while (found.unsettled > 0 && depth < deepest && spent < boxes) {
    const auto last = static_cast<double>(found.boxes);
    const int affordable = halvings_for(static_cast<double>(boxes - spent) / last, growth);
    if (affordable == 0) break;
    // A trial walk that is nearly as deep as the final one would take too much from it.
    depth = std::min(deepest, depth + (affordable < 2 * stride ? affordable : stride));
    found = walk_to(depth);
    spent += found.boxes;
    growth = std::clamp(std::sqrt(std::sqrt(static_cast<double>(found.boxes) / last)),
                        surface_growth, 2.0);
  }
  return {found.inside * (1 - rounding), (found.inside + found.unsettled) * (1 + rounding), spent};
}

}  // namespace ochre::solid
