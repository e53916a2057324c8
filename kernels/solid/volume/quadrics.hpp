// Rewrites a solid as unions and intersections of quadrics, which a ray can be cut with exactly.
//
// An inequality is taken apart until a polynomial of degree two or less is left:
//
//   max(a, b) + c < 0   is   a + c < 0 and b + c < 0, and likewise for min and abs;
//   |v| + c < 0         is   c < 0 and v.v - c^2 < 0, if v and c are linear;
//   solid(d, q) < 0     is   q < 0.
#pragma once

#include <optional>

#include "kernels/field/formula.hpp"

namespace ochre::solid {

/// A formula with the same inside: a tree of Min and Max, over constants and over Below and AtMost
/// of polynomials. Nothing if the solid has another form, or would grow many times longer.
std::optional<field::Formula> as_quadrics(const field::Formula& formula);

}  // namespace ochre::solid
