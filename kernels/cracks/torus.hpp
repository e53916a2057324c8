// Grids whose opposite edges meet.
#pragma once

#include <algorithm>
#include <cstdint>

#include "kernels/grid.hpp"

namespace ochre::cracks {

/// The number of each pixel's seed.
using Labels = Raster<std::uint32_t>;
using Surface = Raster<float>;

inline int wrapped(int index, int period) {
  return index >= 0 && index < period ? index : (index % period + period) % period;
}

/// The shorter way round, for an offset of at most one and a half periods.
template <class Real>
Real shorter_way(Real offset, Real period) {
  return offset - (2 * offset > period ? period : 0) + (2 * offset < -period ? period : 0);
}

/// Copies a row, with `pad` more of its values before it and after it.
template <class T>
void copy_round(const T* row, int length, int pad, T* padded) {
  std::copy_n(row, length, padded + pad);
  for (int i = 0; i < pad; ++i) {
    padded[i] = row[wrapped(i - pad, length)];
    padded[pad + length + i] = row[wrapped(i, length)];
  }
}

}  // namespace ochre::cracks
