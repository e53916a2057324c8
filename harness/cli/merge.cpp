// ochre merge: joins shards.

#include "harness/run/merge.hpp"

#include "harness/cli/choosing.hpp"
#include "harness/cli/printing.hpp"

namespace ochre {
namespace {

Exit run(const Invocation& call) {
  const Path output = call.required("output");
  for (const std::string& shard : call.operands) protect_input(shard, output);
  merge_shards({call.operands.begin(), call.operands.end()}, call.experiments,
               chosen_destination(call, output));
  return announce_results(call, output, std::to_string(call.operands.size()) + " shards merged");
}

}  // namespace

Command merge_command() {
  return {"merge",
          "SHARD.h5...",
          "Join the shards of a study into one result file",
          options({"overwrite", "mix-builds"}, {{"output,o", "FILE.h5", "the result file"}}),
          {"ochre merge study.shard-*.h5 -o study.h5"},
          run};
}

}  // namespace ochre
