// ochre report: one self-contained HTML page for one or more result files.

#include "harness/answers/report.hpp"

#include "harness/cli/choosing.hpp"
#include "harness/formats/html.hpp"

namespace ochre {
namespace {

Exit run(const Invocation& call) {
  constexpr std::size_t usual_lines = 100;
  const Path output = call.required("output");
  // A forgotten name after -o would otherwise make the first result file the output.
  if (const std::string format = format_of(output); format != ".html" && format != ".htm") {
    throw InputError("a report's name ends in .html, unlike " + output.string());
  }
  std::string title = "ochre report";
  std::string body;
  for (const std::string& path : call.operands) {
    const ResultFile file(path);
    protect_input(path, output);
    if (call.operands.size() == 1) title = report_title(file);
    const Rows rows = chosen_rows(call, file, SortUnit::setting);
    try {
      body += report_section(file, rows, chosen_question(call, file),
                             chosen_lines(call, usual_lines), call.experiments);
    } catch (const InputError& error) {
      throw InputError(path + ": " + error.what());
    }
  }
  replace_file(output, html::page(title, body));
  return Exit::success;
}

}  // namespace

Command report_command() {
  return {
      "report",
      "FILE.h5...",
      "Write an HTML page with the answer, figures, fields, table and provenance",
      question_options({{"output,o", "REPORT.html", "the page to write"}}),
      {"ochre report results/runs/fern-probabilities.h5 results/runs/fern-picture.h5 -o fern.html",
       "ochre report study.h5 --where 'size >= 256' --sort iterations -o large.html"},
      run};
}

}  // namespace ochre
