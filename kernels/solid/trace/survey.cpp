#include "kernels/solid/trace/survey.hpp"

#include <algorithm>
#include <queue>

#include "kernels/field/derivatives.hpp"
#include "kernels/field/lowering.hpp"

namespace ochre::solid {
namespace {

using Range = field::Interval<double>;

std::array<Region, 8> octants(const Region& region) {
  return array_of<8>([&](int octant) {
    Region part = region;
    for (int axis = 0; axis < 3; ++axis)
      ((octant >> axis & 1) == 0 ? part.high : part.low)[axis] =
          region.low[axis] + region.side(axis) / 2;
    return part;
  });
}

std::array<field::Box<double>, 8> boxes_of(const std::array<Region, 8>& regions) {
  return array_of<8>([&](int i) { return box_of(regions[i]); });
}

}  // namespace

std::vector<Region> occupied_cells(const field::Formula& formula, const Region& window) {
  const field::Formula lowered = field::lower(formula, field::Goal::sign);
  std::vector<Region> cells;
  const auto gather = [&](const auto& self, field::Tape tape, const Region& region,
                          int halvings) -> void {
    const auto parts = octants(region);
    field::Bounds<double> bounds;
    bounds.run(tape, boxes_of(parts));
    std::vector<field::Node> shorter;
    for (int i = 0; i < 8; ++i) {
      if (bounds.range(i).is_outside()) continue;
      if (halvings == 1 || bounds.range(i).is_inside()) {
        cells.push_back(parts[i]);
      } else {
        bounds.shorten(i, shorter);
        self(self, shorter, parts[i], halvings - 1);
      }
    }
  };
  gather(gather, lowered.nodes, window, 5);
  if (cells.empty()) cells.push_back(window);
  return cells;
}

double gradient_bound(field::Tape tape, const Region& window) {
  struct Cell {
    double steepest;
    int order;  ///< Of equals, the oldest is split first.
    Region region;

    bool operator<(const Cell& other) const {
      return std::pair(steepest, other.order) < std::pair(other.steepest, order);
    }
  };
  const int splits = std::clamp(1'000'000 / static_cast<int>(tape.size()), 8, 1024);
  field::Derivatives<Range> derivatives;
  std::priority_queue<Cell> cells;
  cells.push({HUGE_VAL, 0, window});
  for (int split = 0; split < splits && !cells.empty(); ++split) {
    const auto parts = octants(cells.top().region);
    cells.pop();
    const auto jets = derivatives.run(tape, boxes_of(parts));
    for (int i = 0; i < 8; ++i) {
      if (jets[i].value.is_inside()) continue;
      const Range length =
          field::result_of<field::op::Length<3>>([&](int axis) { return jets[i].gradient[axis]; });
      cells.push({length.hi, 8 * split + i, parts[i]});
    }
  }
  return cells.empty() ? 0 : cells.top().steepest;
}

}  // namespace ochre::solid
