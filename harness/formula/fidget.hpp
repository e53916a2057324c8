// Reads Fidget's `.vm` files: one `name opcode arguments` a line, of which the last is the result.
#pragma once

#include "harness/formula/source.hpp"
#include "kernels/field/formula.hpp"

namespace ochre::formula {

/// Throws InputError, which points at the cause.
field::Formula read_fidget(const Source& source);

}  // namespace ochre::formula
