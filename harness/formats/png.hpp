// Pictures of fields.
#pragma once

#include <string>

#include "analysis/tone_map.hpp"
#include "harness/experiment/array.hpp"

namespace ochre {

/// The bytes of an 8-bit grey PNG of a two-dimensional array, with a pixel for each value.
std::string field_png(const Array& field, analysis::Tone tone);

/// A field brought near `side` pixels across, as analysis::thumbnail does.
Array thumbnail(const Array& field, int side);

}  // namespace ochre
