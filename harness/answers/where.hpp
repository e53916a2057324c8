// Chooses rows by a condition, such as: size >= 256 and not (probabilities == uniform or converged)
//
// A condition on a censored value holds only if it holds whatever the true value is, and so does
// its opposite. A missing cell is unequal to everything, and neither less nor greater.
#pragma once

#include <string>

#include "harness/store/table.hpp"

namespace ochre {

/// Throws InputError, pointing at the fault, for a condition that cannot be read.
Rows rows_where(const Table& table, const Rows& rows, const std::string& condition);

/// Whether a condition looks at an output or a timing.
bool tests_a_result(const Table& table, const std::string& condition);

/// Whether a cell is what a user wrote, by meaning: 1e3 is 1000, [1,2] is [1.0, 2.0], Fern is fern.
bool cell_equals(const Column& column, std::size_t row, const Value& written);

}  // namespace ochre
