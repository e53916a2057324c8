// ochre show: a result file's summary table and provenance.

#include <ostream>

#include <fmt/format.h>

#include "harness/cli/command.hpp"
#include "harness/cli/printing.hpp"
#include "harness/config/range.hpp"
#include "harness/formats/text_table.hpp"

namespace ochre {
namespace {

Exit show(const Invocation& call) {
  const auto lines = call.get("lines", whole_number(1, max_trials)).value_or(usual_lines);
  const ResultFile file(call.operands[0]);
  if (call.has("config")) {
    call.out << file.header().text("config");
    return Exit::success;
  }
  print_overview(call.out, file, file.trials().all_rows(), lines);

  call.out << '\n';
  const auto print = [&](const std::string& name, const std::string& value) {
    call.out << printable(fmt::format("{:<20}{}", name, value)) << '\n';
  };
  if (!file.arrays().empty())
    print("arrays", fmt::format("{}", fmt::join(names_of(file.arrays()), ", ")));
  for (const auto& [name, value] : file.header().entries) {
    if (name != "config" && name != "question") print(name, to_text(value));
  }
  return Exit::success;
}

}  // namespace

Command show_command() {
  return {
      "show",
      "FILE.h5",
      "Print a result file's summary table and provenance",
      {{"lines", "N", fmt::format("print at most N lines of the table (default {})", usual_lines)},
       {"config", "", "print only the stored config"}},
      {"ochre show results/runs/fern-probabilities.h5",
       "ochre show study.h5 --config > study.toml"},
      show};
}

}  // namespace ochre
