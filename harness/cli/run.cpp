// ochre run: from a config to a result file.

#include <ostream>

#include <fmt/core.h>

#include "harness/cli/command.hpp"
#include "harness/cli/printing.hpp"
#include "harness/formats/text_table.hpp"
#include "harness/run/budget.hpp"
#include "harness/run/runner.hpp"
#include "harness/run/study.hpp"
#include "kernels/instruction_set.hpp"

namespace ochre {
namespace {

constexpr std::size_t max_config_bytes = std::size_t{32} << 20;

Plan read_plan(const Invocation& call) {
  const std::string& path = call.operands[0];
  return Plan(read_config(parse_document(read_text(path, max_config_bytes), path), call.all("set"),
                          call.experiments));
}

Path output_path(const Invocation& call) {
  const Path config = call.operands[0];
  Path output =
      call.text("output").value_or((Path("results/runs") / config.stem()).string() + ".h5");
  if (std::error_code absent; equivalent(output, config, absent))
    throw InputError("the output would replace the config");
  return output;
}

Exit run_on(const Invocation& call, int threads) {
  const Plan plan = read_plan(call);
  const Budget budget = estimate_budget(plan, threads, usable_memory());
  plan.check();
  for (const ParameterInfo* unused : plan.unused_parameters()) {
    call.err << fmt::format("ochre: note: {} has no effect here; it is only for {}\n", unused->name,
                            to_text(unused->only_for));
  }
  const Path output = output_path(call);
  if (call.has("dry-run")) {
    call.out << fmt::format(
        "trials  {} ({} settings x {} replicates)\nmemory  about {}, with {} at a time\ndisk    at "
        "most {} for {}, and as much again while it runs\n",
        plan.size(), plan.settings(), plan.replicates(), bytes_text(budget.memory), budget.workers,
        bytes_text(budget.disk), output.string());
    return Exit::success;
  }

  const StudyOutcome outcome = run_study(
      plan, {output, threads, budget.workers, call.has("overwrite"), call.has("mix-builds")});
  const ResultFile file(output);
  const Rows rows = file.trials().all_rows();
  print_overview(call.out, file, rows, usual_lines);
  const auto failed =
      std::count_if(rows.begin(), rows.end(), [&](std::size_t row) { return !file.is_ok(row); });
  call.out.flush();
  call.err << fmt::format("{}: {} trials computed, {} reused, {} failed\n", output.string(),
                          outcome.computed, outcome.reused, failed);
  return failed == 0 ? Exit::success : Exit::failure;
}

Exit run(const Invocation& call) {
  if (const auto name = call.get("instruction-set", one_of(instruction_sets())))
    use_instruction_set(*name);
  const auto threads =
      static_cast<int>(call.get("threads", whole_number(1, 1024)).value_or(available_threads()));
  Exit status = Exit::failure;
  with_threads(threads, [&] { status = run_on(call, threads); });
  return status;
}

}  // namespace

Command run_command() {
  return {
      "run",
      "CONFIG",
      "Run the study in a TOML config; the same command again resumes it",
      {{"output,o", "FILE.h5", "the result file (default results/runs/NAME.h5, for NAME.toml)"},
       {"set", "KEY=VALUE",
        "override a parameter, seed, replicates or keep, and drop any sweep of it; may be repeated",
        true},
       {"threads", "N", "use N threads (default: all)"},
       {"dry-run", "", "check the config, and print its trial count, memory and disk"},
       {"overwrite", "", "replace the result file, whatever it holds"},
       {"mix-builds", "", "reuse trials that another build of ochre computed"},
       {"instruction-set", "NAME", "run the kernels on AVX2, say, in place of the best"}},
      {"ochre run configs/fern-probabilities.toml",
       "ochre run configs/fern-picture.toml --set system=dragon --set size=2048 -o dragon.h5",
       "ochre run configs/fern-probabilities.toml --set replicates=1000 --dry-run"},
      run};
}

}  // namespace ochre
