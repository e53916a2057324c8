// The affine flames in flam3, Apophysis and Fractorium XML.
//
// An xform is post(linear * coefs(x)), with coefficients by columns and y pointing down. The final
// xform, the camera's rotation and the flip to y up are folded into the maps, which gives the same
// picture. Whatever else would change its shape is refused by name; colour and filtering are
// ignored.
#pragma once

#include "experiments/ifs/entry.hpp"

namespace ochre {

/// Throws InputError, naming the line, for text that is not XML.
std::vector<IfsEntry> read_flames(std::string_view text);

/// Each system needs weights and a frame. Throws InputError for one in space.
std::string write_flames(const std::vector<IfsEntry>& entries);

}  // namespace ochre
