#include "kernels/solid/trace/survey.hpp"

#include <algorithm>
#include <queue>

#include "kernels/field/derivatives.hpp"
#include "kernels/field/lowering.hpp"

namespace ochre::solid {

std::vector<Region> occupied_cells(const field::Formula& formula, const Region& window) {
  const field::Formula lowered = field::lower(formula, field::Goal::sign);
  std::vector<Region> cells;
  for_occupied(
      lowered.nodes, box_of(window), 5, [](const auto&) { return true; },
      [&](const field::Box<double>& cell) { cells.push_back(region_of(cell)); });
  if (cells.empty()) cells.push_back(window);
  return cells;
}

double gradient_bound(field::Tape tape, const Region& window) {
  using Range = field::Interval<double>;
  struct Cell {
    double steepest;
    int order;  ///< Of equals, the oldest is split first.
    field::Box<double> box;

    bool operator<(const Cell& other) const {
      return std::pair(steepest, other.order) < std::pair(other.steepest, order);
    }
  };
  const int splits = std::clamp(1'000'000 / static_cast<int>(tape.size()), 8, 1024);
  field::Derivatives<Range> derivatives;
  std::priority_queue<Cell> cells;
  cells.push({HUGE_VAL, 0, box_of(window)});
  for (int split = 0; split < splits && !cells.empty(); ++split) {
    const auto parts = octants(cells.top().box);
    cells.pop();
    const auto jets = derivatives.run(tape, parts);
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
