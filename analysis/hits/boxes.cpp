#include "analysis/hits/boxes.hpp"

#include <algorithm>
#include <numbers>
#include <optional>
#include <vector>

#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

/// Sums over a coarser grid of boxes, each taking the cells whose centres it holds.
Raster<std::uint64_t> boxed(const Raster<std::uint64_t>& cells, Size boxes) {
  std::vector<int> box_columns(cells.size.columns);
  for (int column = 0; column < cells.size.columns; ++column)
    box_columns[column] = box_of(column, cells.size.columns, boxes.columns);
  Raster<std::uint64_t> sums(boxes);
  for (int row = 0; row < cells.size.rows; ++row) {
    std::uint64_t* into = &sums(box_of(row, cells.size.rows, boxes.rows), 0);
    const std::uint64_t* from = &cells(row, 0);
    for (const int box : box_columns) into[box] += *from++;
  }
  return sums;
}

/// A grid of 3^k pixels is chosen to line up with an attractor, and its boxes should too.
int growth_factor(int side) {
  for (const int factor : {3, 5}) {
    int rest = side;
    while (rest % factor == 0) rest /= factor;
    if (rest <= 2 && side >= factor * factor * factor) return factor;
  }
  return 2;
}

}  // namespace

std::vector<BoxGrid> box_grids(Size pixels) {
  const int longest = std::max(pixels.columns, pixels.rows);
  const int shortest = std::min(pixels.columns, pixels.rows);
  const int factor = growth_factor(longest);
  std::vector<BoxGrid> grids;
  // Past the short side, boxes would grow in one direction only.
  for (int side = factor; longest >= 2 * side && (side <= shortest || shortest == 1);
       side *= factor) {
    const auto across = [&](int cells) { return std::max((cells + side / 2) / side, 1); };
    grids.push_back({side, {across(pixels.columns), across(pixels.rows)}});
  }
  return grids;
}

void for_each_box_side(
    const Raster<std::uint64_t>& hits,
    const std::function<void(int side, const Raster<std::uint64_t>& boxes)>& visit) {
  visit(1, hits);
  std::optional<Raster<std::uint64_t>> previous;
  for (const auto& [side, boxes] : box_grids(hits.size)) {
    // Where boxes nest exactly, the last level is less work.
    const bool nests = previous && hits.size.columns % side == 0 && hits.size.rows % side == 0;
    previous = boxed(nests ? *previous : hits, boxes);
    visit(side, *previous);
  }
}

double log_boxes_across(Size boxes) { return portable::log(std::max(boxes.columns, boxes.rows)); }

bool is_coarse(double log_boxes_across) { return log_boxes_across < 4 * std::numbers::ln2 - 0.1; }

}  // namespace ochre::analysis
