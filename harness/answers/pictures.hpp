// Pictures of fields. A profile counts as a field of one row.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/stretch.hpp"
#include "harness/experiment/declarations.hpp"
#include "kernels/grid.hpp"

namespace ochre {

template <class Level>
struct BasicPicture {
  Raster<Level> greys{Size{}};
  /// The values of black and white, if the tone does not imply them.
  std::optional<analysis::Stretch> stretch{};
};

using Picture = BasicPicture<std::uint8_t>;

/// A pixel for each value, except that a curve in relief is drawn as a line.
Picture picture_of(const Array& field, analysis::Tone tone);

/// A pixel for each value, in 16 bits from the least to the greatest.
BasicPicture<std::uint16_t> height_map_of(const Array& field);

/// No side is over `side`. The field is shrunk first, so relief shows the slopes of that scale.
Picture thumbnail_of(const Array& field, analysis::Tone tone, int side);

/// The declared tone, except that heights are easier to read in relief.
analysis::Tone thumbnail_tone(const ArrayInfo& field);

}  // namespace ochre
