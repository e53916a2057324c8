// One axis of the lattice that a noise hangs on, and the random word of each lattice point.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "kernels/lane_math.hpp"

namespace ochre::noise {

using Hash = std::uint32_t;

/// Where a coordinate lies along an axis.
template <class T>
struct Place {
  /// The cell's number times the axis's stride, plus its salt.
  Hash cell;
  T fraction;  ///< From 0 to 1.
};

class Axis {
 public:
  /// `period` is in cells, with 0 for none. `density` is the cells in one unit of length.
  /// Cells along x and z are odd, for `key_of`.
  Axis(int index, Hash salt, std::uint32_t period, double density)
      : stride_(std::array{0x9e3779b2U, 0x85ebca6bU, 0x27d4eb2eU}[index]),
        first_(index == 1 ? salt : salt | 1),
        last_(first_ + (period - 1) * stride_),
        period_(period),
        density_(density) {}

  double density() const { return density_; }
  /// Whether `in_cells` changes nothing.
  bool is_plain() const { return period_ == 0 && density_ == 1; }

  /// A coordinate in cells, and within the first period.
  template <class Real>
  Real in_cells(Real coordinate) const {
    const Real scaled = coordinate * Real(density_);
    const Real wrapped = scaled - period_ * std::floor(scaled / Real(period_));
    // Rounding can leave it just outside, at either end, and both ends are the same place.
    return period_ == 0 ? scaled : ((wrapped < 0) | (wrapped >= period_)) ? 0 : wrapped;
  }

  /// Floats and doubles agree on the cell, up to where floats lose the fraction.
  template <class Real>
  Place<Real> place(Real cells) const {
    const auto bits = [](Real x) { return static_cast<Hash>(std::bit_cast<lane::Bits<Real>>(x)); };
    const Real cell = std::floor(cells);
    const Hash offset = first_ - bits(lane::rounder<Real>) * stride_;
    return {bits(cell + lane::rounder<Real>) * stride_ + offset, cells - cell};
  }

  bool is_tiled() const { return period_ != 0; }
  /// The same axis if it is not tiled, in a form that spares a loop the test for the last cell.
  Axis endless() const {
    Axis axis = *this;
    axis.wraps_ = false;
    return axis;
  }

  Hash after(Hash cell) const { return (wraps_ & (cell == last_)) ? first_ : cell + stride_; }
  Hash before(Hash cell) const { return cell == first_ ? last_ : cell - stride_; }

 private:
  Hash stride_;
  Hash first_;
  Hash last_;
  std::uint32_t period_;
  double density_;
  bool wraps_ = true;
};

/// Along x or z. Squaring breaks up the even steps from cell to cell. The cell must be odd, or its
/// square could lose all its bits, and a whole line of the lattice would have one hash.
inline Hash key_of(Hash cell) { return cell * cell; }

/// Multiplicative hashing of the exclusive or of a point's keys, with an odd multiplier for each
/// cell along y. The high bits are the good ones.
inline Hash hash_of(Hash keys, Hash y_cell) { return keys * ((y_cell ^ y_cell >> 15) | 1); }

}  // namespace ochre::noise
