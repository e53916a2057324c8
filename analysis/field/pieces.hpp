// The connected pieces of a mask, and the holes in them.
//
// Inside pixels join at sides and corners, and outside pixels at sides only, so that a closed curve
// always parts the plane. Runs of inside pixels are joined to those that they touch in the row
// above, by union-find. Euler's formula, pieces - holes = runs - contacts, then says that each
// contact within one piece closes a hole. Time goes with the runs, and memory with the width.
#pragma once

#include <cstdint>

#include "kernels/bitmap.hpp"

namespace ochre::analysis {

struct Pieces {
  std::int64_t count = 0;
  std::int64_t holes = 0;    ///< Pieces of the outside that do not reach the border.
  std::int64_t largest = 0;  ///< In pixels.

  bool operator==(const Pieces&) const = default;
};

Pieces pieces_of(const Bitmap& mask);

}  // namespace ochre::analysis
