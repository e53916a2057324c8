// The centres of cells, on a torus.
//
// Coordinates are in pixels from the top left corner, with y down, so that pixel (row, column) has
// its centre at (column + 1/2, row + 1/2). They are multiples of 1/256, which makes squared
// distances exact in doubles. Each seed is the nearest to its own pixel, so no cell is empty.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "kernels/cracks/torus.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::cracks {

/// Places are packed into 16 bits each.
inline constexpr int longest_side = 32'768;
/// Of the mean cell, in pixels.
inline constexpr double least_spacing = 2;

struct Seeds {
  Size size;
  /// The side of a square with the mean cell's area.
  double spacing;
  std::vector<Point> points{};
  /// Each seed is the whole row through its point, so that cells are bands.
  bool are_rows = false;

  /// From `place` to the nearest copy of a seed.
  Point offset(Point place, std::uint32_t seed) const {
    return {shorter_way<double>(points[seed].x - place.x, size.columns),
            shorter_way<double>(points[seed].y - place.y, size.rows)};
  }
  std::size_t pixel(std::size_t seed) const {
    return size.index(static_cast<int>(points[seed].y), static_cast<int>(points[seed].x));
  }
};

enum class Distribution : std::uint8_t {
  /// At the centres of distinct pixels, all equally likely.
  uniform,
  /// The same, but the distance from the middle is nearly the square of a uniform number.
  centered,
  /// An even number of rows, every other one shifted by half a cell: hexagons.
  regular,
  /// The same, but a row moves up or down as one: bricks.
  rectangular,
};

struct Scatter {
  Size size;
  double spacing;
  Distribution distribution = Distribution::uniform;
  /// At 1, a seed of a lattice may be anywhere in its own rectangle.
  double jitter = 0;
  Stream stream{};
};

/// Random seeds at a smaller spacing begin with those of any larger one.
Seeds scattered(const Scatter& scatter);

/// One seed for each row of a rectangular lattice.
Seeds rows_of(const Seeds& lattice);

}  // namespace ochre::cracks
