// A formula as it was written. Chains of operators are flat, so the tree is no deeper than the
// brackets, however long the formula is.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/formula/source.hpp"

namespace ochre::formula {

inline constexpr int deepest_nesting = 500;
inline constexpr std::size_t most_symbols = 8'000'000;
/// Of a name or a number, which is read again each time that its function is called.
inline constexpr std::size_t longest_word = 400;

struct Syntax {
  enum class Kind : std::uint8_t {
    number,
    name,
    sign,         ///< An operator.
    call,         ///< A name, then the arguments.
    prefixed,     ///< A sign and its operand.
    chain,        ///< Operands with signs between them, taken from the left.
    comparisons,  ///< The same, where each sign compares its neighbours.
    binding,      ///< A head and its value: a definition, or an argument that has a name.
    repetition,   ///< An argument, then the counter's name and its first and last values.
  };

  Kind kind;
  std::string_view text;
  std::vector<Syntax> parts{};
};

/// The statements, which refer to the source's text. Throws InputError.
std::vector<Syntax> parse(const Source& source);

}  // namespace ochre::formula
