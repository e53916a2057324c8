// Evaluates a formula at the pixel centres of a grid, in the plane z = 0.
//
// Intervals go first, on a tree of tiles. They settle the tiles that are wholly inside or outside,
// and shorten the tape for the others. So the time follows the part of the formula that matters in
// each tile, and for a mask, the length of the outline.
#pragma once

#include <optional>

#include "kernels/bitmap.hpp"
#include "kernels/field/lowering.hpp"
#include "kernels/field/precision.hpp"

namespace ochre::field {

struct Rendering {
  Bitmap mask;                          ///< Set where the value is negative.
  std::optional<Raster<float>> values;  ///< Unless only signs were wanted.
  Precision precision;
};

struct RenderOptions {
  Goal goal = Goal::values;
  std::optional<Precision> precision{};  ///< By default, floats if they are enough.
  /// Without, every operation runs at every pixel. The result is the same.
  bool prunes = true;
};

Rendering render(const Formula& formula, const Grid& grid, const RenderOptions& options = {});

/// An upper estimate in bytes, without the rendering itself.
double render_memory(std::size_t operations, int threads);

/// With square pixels, and the shorter side from -1 to 1.
inline Window usual_window(Size size) {
  const double shorter = std::min(size.columns, size.rows);
  const double right = size.columns / shorter;
  const double top = size.rows / shorter;
  return {-right, right, -top, top};
}

/// The coordinate of sample `index`, of `count` that lie at the centres of equal parts from `from`
/// to `to`. They are exactly symmetric about the middle.
inline double sample_position(double from, double to, int index, int count) {
  return (from / 2 + to / 2) + (index + 0.5 - count / 2.0) * ((to - from) / count);
}

/// Whether doubles place those samples to within a tenth of their spacing.
inline bool resolves(double from, double to, int count) {
  return std::abs(to - from) / count >=
         8 * epsilon<double> * std::max(std::abs(from), std::abs(to));
}

}  // namespace ochre::field
