// Fractint's .ifs files: `name { a b c d e f p ... }`, a map to a row, with `;` starting a comment.
// After `name (3D)` a row is a matrix by rows, three translations and p. A file can also be bare
// rows.
#pragma once

#include "experiments/ifs/entry.hpp"

namespace ochre {

/// Throws InputError, naming the line, if the file's braces make no sense.
std::vector<IfsEntry> read_fractint(std::string_view text);

/// Throws InputError for a Markov system, which the format cannot hold.
std::string write_fractint(const std::vector<IfsEntry>& entries);

}  // namespace ochre
