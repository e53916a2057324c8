// A histogram summed over ever larger boxes.
//
// Boxes grow from one pixel by factors of 2 (or 3 or 5, if the size is such a power), and are
// spread evenly over the grid, so that none hangs over its edge.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "kernels/grid.hpp"

namespace ochre::analysis {

struct BoxGrid {
  int side;  ///< In pixels.
  Size boxes;
};

/// From the finest whose boxes are more than a pixel.
std::vector<BoxGrid> box_grids(Size pixels);

/// Along one axis, the box that holds a cell's centre.
inline int box_of(int cell, int cell_count, int box_count) {
  return static_cast<int>((2 * std::int64_t{cell} + 1) * box_count / (2 * cell_count));
}

/// Visits each side, in pixels, with the hits in its boxes. The first is `hits` itself.
void for_each_box_side(
    const Raster<std::uint64_t>& hits,
    const std::function<void(int side, const Raster<std::uint64_t>& boxes)>& visit);

/// Along the longer side; fits take this as log(1 / box side).
double log_boxes_across(Size boxes);

/// Whether there are under about 16 boxes across, so that the attractor's outline sways a fit.
bool is_coarse(double log_boxes_across);

}  // namespace ochre::analysis
