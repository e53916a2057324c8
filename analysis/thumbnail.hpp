// Brings a field near a given size by a whole factor.
#pragma once

#include "kernels/grid.hpp"

namespace ochre::analysis {

/// No side of the result is over `side`. A larger field is averaged over square blocks, and a
/// smaller one has its pixels repeated, so that a browser does not blur them.
template <class T>
Raster<double> thumbnail(const Buffer<T>& values, Size size, int side) {
  const int longest = std::max(size.columns, size.rows);
  const int shrink = (longest + side - 1) / side;
  const int grow = std::max(side / longest, 1);
  Raster<double> result(
      {(size.columns * grow + shrink - 1) / shrink, (size.rows * grow + shrink - 1) / shrink});
  const double weight = 1.0 / shrink / shrink;
  for (int row = 0; row < size.rows * grow; ++row) {
    for (int column = 0; column < size.columns * grow; ++column) {
      result(row / shrink, column / shrink) +=
          weight * static_cast<double>(values[size.index(row / grow, column / grow)]);
    }
  }
  return result;
}

}  // namespace ochre::analysis
