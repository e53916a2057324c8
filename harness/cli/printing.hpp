// Output that several commands share.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "harness/cli/command.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

inline constexpr std::size_t usual_lines = 40;

/// A blank line, then these lines. Nothing if there are none.
void print_paragraph(std::ostream& out, const std::vector<std::string>& lines);

/// The results that combine trials, if there are any.
void print_summary(std::ostream& out, const ResultFile& file, std::size_t max_lines);

/// The question, the summary table and its notes.
void print_overview(std::ostream& out, const ResultFile& file, const Rows& rows,
                    std::size_t max_lines);

/// Ends a command that made a result file: prints its overview and `work`, and fails if a trial
/// did.
Exit announce_results(const Invocation& call, const Path& path, const std::string& work);

}  // namespace ochre
