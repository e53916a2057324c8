// ochre bench history: the commits at which benchmarks' times or answers changed.

#include <ostream>

#include "harness/bench/history_file.hpp"
#include "harness/bench/trends_report.hpp"
#include "harness/bench/trends_text.hpp"
#include "harness/cli/bench_options.hpp"
#include "harness/cli/choosing.hpp"
#include "harness/cli/printing.hpp"
#include "harness/formats/figure_files.hpp"

namespace ochre {
namespace {

using namespace bench;

std::string drawn(const Trends& trends, const Path& output) {
  const std::string format = format_of(output);
  if (format == ".html" || format == ".htm") return trends_page(trends);
  const std::optional<analysis::FigureFormat> picture = figure_format(format);
  if (!picture)
    throw InputError("end the name " + output.string() + " in .html, .svg, .pdf or .png");
  return draw(overview_figure(trends), *picture);
}

Exit run(const Invocation& call) {
  const Path history = chosen_history(call);
  const double threshold = call.get("threshold", real_number(0, 1000)).value_or(2) / 100;
  const CaseFilter filter(call);
  if (!exists(history))
    throw InputError("there is no history at " + history.string() +
                     "; `ochre bench record` starts one");
  std::vector<Run> runs = read_history(history);
  for (Run& one : runs) filter.narrow(one.cases);
  std::erase_if(runs, [](const Run& one) { return one.cases.empty(); });
  if (runs.empty())
    throw InputError("no case in " + history.string() + " passes --filter and --exclude");
  if (const auto branch = call.text("branch")) {
    keep_branch(runs, Repository::required(), *branch);
    if (runs.empty()) throw InputError("no run in " + history.string() + " is on " + *branch);
  }
  const Trends trends = trends_of(runs, Repository::here(), threshold);

  if (call.has("json")) {
    call.out << trends_json(trends);
  } else {
    if (const TextTable table = changes_table(trends); !table.rows.empty())
      call.out << plain_text(table);
    print_paragraph(call.out, trends_notes(trends));
  }
  if (call.has("json") && !call.has("output")) return Exit::success;
  const Path output = call.text("output").value_or(Path(history).replace_extension(".html"));
  protect_input(history, output);
  replace_file(output, drawn(trends, output));
  call.err << "Wrote " << output.string() << '\n';
  return Exit::success;
}

}  // namespace

Command bench_history_command() {
  return {"bench history",
          "",
          "Find the commits at which benchmarks changed, and write a report of their trends",
          bench_options(
              {"history", "filter", "exclude"},
              {{"output,o", "OUT",
                "the report (default: beside the history), or one figure as .svg, .pdf or .png"},
               {"branch", "REVISION", "only this commit and its first parents"},
               {"threshold", "PERCENT", "the least change to report (default 2)"},
               {"json", "", "print JSON, and write a report only if -o names one"}}),
          {"ochre bench history --history results/history.h5 -o trends.html",
           "ochre bench history --filter ifs --json"},
          run};
}

}  // namespace ochre
