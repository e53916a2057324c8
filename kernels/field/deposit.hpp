// Puts a block of values into a rendering. No compiler finds how to pack their signs by itself.
#pragma once

#include "kernels/field/render.hpp"

namespace ochre::field {

/// `left` is a multiple of `lanes`. Lanes past the last column are left out.
void deposit(const Rows<float>& block, int top, int rows, int left, Rendering& out);

/// Call it after depositing, before another thread reads the values.
void finish_deposits();

}  // namespace ochre::field
