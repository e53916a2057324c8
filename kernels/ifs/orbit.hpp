// One orbit of the chaos game, and how it is cut up for lanes and threads.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>

#include "kernels/grid.hpp"
#include "kernels/ifs/dynamics.hpp"
#include "kernels/ifs/pixel_system.hpp"
#include "kernels/ifs/stretch.hpp"
#include "kernels/random/generators.hpp"

namespace ochre::ifs {

/// The kernel's array of cells: the pixels with y up, ringed by cells that catch every point
/// outside the window. Rows are padded so that a column does not crowd into a few cache sets.
struct CellLayout {
  /// Throws std::invalid_argument if the cells cannot be numbered in 32 bits.
  explicit CellLayout(Size pixels);

  Size size;
  std::uint32_t stride;

  std::size_t cells() const { return std::size_t{stride} * (size.rows + 2); }
  /// The cell of a raster row's first pixel.
  std::size_t row_start(int row) const { return std::size_t{stride} * (size.rows - row) + 1; }

  static constexpr std::size_t outside = std::numeric_limits<std::size_t>::max();
  /// A cell's index in a raster, or `outside`.
  std::size_t pixel(std::uint32_t cell) const {
    const int row = size.rows - static_cast<int>(cell / stride);
    const int column = static_cast<int>(cell % stride) - 1;
    const bool inside = row >= 0 && row < size.rows && column >= 0 && column < size.columns;
    return inside ? size.index(row, column) : outside;
  }
};

/// The point at position n is f(c[n]) of the point before, where c[n] is the die's choice for draw
/// n of the stream. Choices reach back before position 0, so the orbit is on the attractor from its
/// first iteration and has no starting point.
struct Orbit {
  Orbit(Dynamics process, const Grid& grid, Stream stream, Generator source = {});

  /// Whether lanes and threads can share it. If not, see SequentialOrbit.
  bool can_jump() const {
    return dynamics.is_plain() && generator.kind == Generator::Kind::splitmix;
  }
  /// Long enough that replays cost little, and short enough to share out.
  std::uint64_t piece_length() const;
  /// How many choices each of a piece's stretches replays before its first point.
  std::uint64_t replay(Span piece) const;

  Dynamics dynamics;
  PixelSystem system;
  CellLayout layout;
  Stream choices;
  Generator generator;
};

/// Calls `work` in parallel on pieces of `span`. The cuts depend on the system and the span alone.
void for_each_piece(const Orbit& orbit, Span span, const std::function<void(Span)>& work);

}  // namespace ochre::ifs
