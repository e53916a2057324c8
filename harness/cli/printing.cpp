#include "harness/cli/printing.hpp"

#include <ostream>

#include "harness/answers/overview.hpp"

namespace ochre {

void print_overview(std::ostream& out, const ResultFile& file, const Rows& rows,
                    std::size_t max_lines) {
  const Overview summary = overview(file, rows, max_lines);
  if (const std::string question = file.header().text("question"); !question.empty())
    out << printable(question) << '\n';
  out << printable(file.header().text("experiment") + ": " + summary.fixed) << "\n\n"
      << plain_text(summary.table);
  if (!summary.notes.empty()) out << '\n';
  for (const std::string& note : summary.notes) out << printable(note) << '\n';
  if (file.summary().size() > 0)
    out << "\nOver all trials\n" << plain_text(listing(file.summary(), max_lines));
}

}  // namespace ochre
