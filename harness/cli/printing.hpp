// Output that several commands share.
#pragma once

#include <cstddef>
#include <iosfwd>

#include "harness/store/result_file.hpp"

namespace ochre {

inline constexpr std::size_t usual_lines = 40;

/// The question, the summary table and its notes.
void print_overview(std::ostream& out, const ResultFile& file, const Rows& rows,
                    std::size_t max_lines);

}  // namespace ochre
