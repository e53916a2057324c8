// Pictures of fields. A profile counts as a field of one row.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "analysis/image.hpp"
#include "harness/experiment/declarations.hpp"
#include "kernels/grid.hpp"

namespace ochre {

using analysis::Picture;

/// A pixel for each value, except that a curve in relief is drawn as a line.
Picture picture_of(const Array& field, const analysis::Style& style);

struct HeightMap {
  Raster<std::uint16_t> levels;
  analysis::Stretch stretch;
};

/// A pixel for each value, over `range` or else from the least to the greatest.
HeightMap height_map_of(const Array& field, std::optional<analysis::Stretch> range);

/// No side is over `side`. Unless the tone draws a shape, the field is shrunk first, so relief
/// shows the slopes of that scale.
Picture thumbnail_of(const Array& field, const analysis::Style& style, int side);

/// What the two ends of a picture's stretch are called: black and white, unless it has colours.
std::array<const char*, 2> end_names(const analysis::Style& style);

}  // namespace ochre
