// The parameters of a function: some given by position, and then options, given by name.
#pragma once

#include "harness/formula/builtins.hpp"
#include "harness/formula/syntax.hpp"

namespace ochre::formula {

inline constexpr std::size_t most_parameters = 100;

/// Of a parameter, with or without a default, or of an argument that has a name.
std::string_view name_of(const Syntax& parameter);

/// How many parameters in the head of a definition have no default. Throws InputError.
std::size_t arity_of(const Syntax& head, const Source& source);

/// Throws std::invalid_argument for an option that is not `known`.
void check_options(std::string_view function, const Arguments& arguments,
                   const std::vector<std::string>& known);

}  // namespace ochre::formula
