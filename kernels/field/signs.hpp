// Packs the signs of a block of values into bits, which no compiler finds by itself.
#pragma once

#include <cstdint>

#include "kernels/field/procedure.hpp"

namespace ochre::field {

/// Bit i of `bits[row]` says whether lane i of that row is negative.
void pack_signs(const Rows<float>& values, int rows, std::uint16_t* bits);

}  // namespace ochre::field
