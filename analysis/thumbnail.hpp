// Brings a field near a given size by a whole factor.
#pragma once

#include "kernels/grid.hpp"

namespace ochre::analysis {

/// The least factor that brings both sides down to `side`.
inline int block_side(Size size, int side) {
  return (std::max(size.columns, size.rows) - 1) / side + 1;
}

/// Averages over square blocks, so that no side is over `side`.
template <class T>
Raster<double> shrunk(const Buffer<T>& values, Size size, int side) {
  const int block = block_side(size, side);
  Raster<double> means({(size.columns - 1) / block + 1, (size.rows - 1) / block + 1});
  for (int row = 0; row < size.rows; ++row) {
    for (int column = 0; column < size.columns; ++column)
      means(row / block, column / block) += static_cast<double>(values[size.index(row, column)]);
  }
  // The last blocks may be cut short. Taken for whole ones, they would make a cliff at the edge.
  const auto length = [&](int place, int whole) { return std::min(block, whole - place * block); };
  for (int row = 0; row < means.size.rows; ++row) {
    for (int column = 0; column < means.size.columns; ++column)
      means(row, column) /=
          static_cast<double>(length(row, size.rows)) * length(column, size.columns);
  }
  return means;
}

/// Repeats pixels as far as `side` allows, so that a browser does not blur them.
template <class T>
Raster<T> enlarged(const Raster<T>& small, int side) {
  const int factor = std::max(side / std::max(small.size.columns, small.size.rows), 1);
  Raster<T> large({small.size.columns * factor, small.size.rows * factor});
  for (int row = 0; row < large.size.rows; ++row) {
    for (int column = 0; column < large.size.columns; ++column)
      large(row, column) = small(row / factor, column / factor);
  }
  return large;
}

}  // namespace ochre::analysis
