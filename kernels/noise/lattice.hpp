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
  std::uint32_t cell;
  T fraction;  ///< From 0 to 1.
};

struct Axis {
  Hash salt = 0;
  /// In cells. Zero stands for 2^32.
  std::uint32_t period = 0;
  /// Cells in one unit of length.
  double density = 1;

  /// Floats and doubles agree on the cell, up to where floats lose the fraction.
  template <bool is_tiled, class Real>
  Place<Real> place(Real coordinate) const {
    const Real scaled = coordinate * Real(density);
    Real cell = std::floor(scaled);
    const Real fraction = scaled - cell;
    if constexpr (is_tiled) cell -= Real(period) * std::floor((cell + Real(0.5)) / Real(period));
    const auto bits = [](Real x) {
      return static_cast<std::uint32_t>(std::bit_cast<lane::Bits<Real>>(x));
    };
    return {bits(cell + lane::rounder<Real>) - bits(lane::rounder<Real>), fraction};
  }

  std::uint32_t after(std::uint32_t cell) const { return cell + 1 == period ? 0 : cell + 1; }
  std::uint32_t before(std::uint32_t cell) const { return (cell == 0 ? period : cell) - 1; }

  /// A point's keys along all axes are combined by exclusive or, and then `scrambled`.
  Hash key(std::uint32_t cell) const {
    const Hash spread = (cell + salt) * 0x9e3779b1U;
    return (spread ^ spread >> 15) * 0x85ebca6bU;
  }
};

/// The high bits are the good ones.
inline Hash scrambled(Hash keys) { return keys * 0xc2b2ae35U; }

}  // namespace ochre::noise
