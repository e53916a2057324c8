// Pictures in the tones that draw a shape: fill, stroke, contours and signed.
#pragma once

#include <cstdint>

#include "analysis/image.hpp"
#include "analysis/shapes/crossings.hpp"
#include "analysis/style.hpp"

namespace ochre::analysis {

/// Whole numbers, as in a mask or counts, have no sign: their inside is where they are not zero.
enum class Numbers : std::uint8_t { real, whole };

/// No side is over `side`. A larger field is drawn in full, with lines wider in proportion, and is
/// then averaged down, so that thin features neither vanish nor alias.
Picture shape_picture(const Samples& field, Numbers numbers, const Style& style, int side);

}  // namespace ochre::analysis
