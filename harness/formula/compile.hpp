// Turns the text of a formula into operations. docs/formulas.md describes the language.
#pragma once

#include <span>

#include "harness/experiment/trial.hpp"
#include "harness/formula/source.hpp"
#include "kernels/field/formula.hpp"

namespace ochre::formula {

/// Calls, counters and operators within one another, once functions are expanded.
inline constexpr int deepest_expansion = 2000;

/// A constant takes the place of the first definition of its name, and one that is text is read as
/// a formula. `stream` seeds the noises. Throws InputError, which points at the cause.
field::Formula compile(const Source& source, std::span<const Constant> constants = {},
                       Stream stream = {});

/// The same, for a formula that may use the definitions of an earlier one.
field::Formula compile_after(const Source& earlier, const Source& source,
                             std::span<const Constant> constants, Stream stream);

/// The functions and values that the language defines in itself.
extern const std::string_view library_text;

}  // namespace ochre::formula
