// The walk that all ways of measuring a volume share.
//
// The window is halved along each axis in turn. Intervals settle the cells that are wholly inside
// or outside, and shorten the tape for the rest, so a method's own work is spent near the surface
// alone. Sums follow the tree, so they do not depend on threads.
#pragma once

#include <functional>

#include "kernels/field/bounds.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::solid {

/// A sum for each lane.
using Tally = std::array<double, field::lanes>;

struct Cell {
  static constexpr int most_halvings = 32;

  /// Its low corner, in steps of 2^-32 of the window.
  std::array<std::uint32_t, 3> corner{};
  std::array<int, 3> halvings{};
  /// How many random points fell in it.
  std::uint64_t points = 0;

  int depth() const { return halvings[0] + halvings[1] + halvings[2]; }
  /// Neighbours share their faces exactly.
  field::Box<double> box(const Region& window) const;
  /// A branch that no other cell has.
  Stream own(Stream stream) const;
};

struct Walk {
  /// Halvings from the window to the smallest cells.
  int depth = 0;
  /// With 2, z is never halved, and cells are columns.
  int axes = 3;
  /// Adds to the tally for a smallest cell that is not settled. It may be left empty.
  std::function<void(const Cell&, field::Tape, Tally&)> measure{};
  /// About how many times that runs the tape.
  double measure_cost = 1;
  /// Random points in the window, and how many of a cell's fall in its lower half.
  std::uint64_t points = 0;
  std::function<std::uint64_t(const Cell&)> lower_points{};
};

struct Findings {
  double inside = 0;     ///< The volume of the cells that are wholly inside.
  double unsettled = 0;  ///< That of the smallest cells that are neither.
  std::uint64_t inside_points = 0;
  std::uint64_t boxes = 0;  ///< Given to intervals.
  Tally measured{};

  Findings& operator+=(const Findings& more);
};

/// The tape has been lowered for its sign.
Findings walk_cells(field::Tape tape, const Region& window, const Walk& walk);

/// What a range says of its box, as 0 or 1. It takes no branch, as none could be predicted.
struct Verdict {
  int is_inside;
  int is_open;  ///< Neither inside nor outside.
};
inline Verdict verdict_of(const field::Interval<double>& range) {
  const int is_inside = (range.hi < 0) & range.is_defined();
  const int is_outside = (range.lo >= 0) | (range.doubt == range.always_nan);
  return {is_inside, 1 - (is_inside | is_outside)};
}

/// In bytes.
double walk_memory(std::size_t operations, int threads);

/// Rows of points, for the evaluator.
struct PointBlock {
  static constexpr int most_rows = 32;

  field::Coordinates<double> coordinates() const {
    return {{{along[0][0].data()}, {along[1][0].data()}, {along[2][0].data()}}};
  }

  std::array<std::array<field::Row<double>, most_rows>, 3> along;
};

}  // namespace ochre::solid
