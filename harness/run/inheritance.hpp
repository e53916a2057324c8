// What a study may take over from earlier work on its output file.
//
// Nothing is ever lost unless the user asks: a file or journal is taken over only if the new plan
// has every one of its trials and arrays.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/config/plan.hpp"
#include "harness/store/journal.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

struct Destination {
  Path path;
  bool overwrite = false;   ///< Replace the file, whatever it holds.
  bool mix_builds = false;  ///< Reuse trials that another build computed.
};

/// Claims the destination for these trials of a plan, as computed by `build`, or throws InputError.
/// Returns the published file, if there is one to build on.
std::optional<ResultFile> claim(const Plan& plan, const std::vector<std::size_t>& numbers,
                                const std::string& build, const Destination& destination,
                                Journal& journal);

/// Copies into the journal those of a claimed file's good trials that it lacks.
void inherit(const ResultFile& file, const Plan& plan, Journal& journal);

/// Whether the journal has the trial, successful and with every array that the plan stores.
bool is_done(const Journal& journal, const Plan& plan, Identity identity);

}  // namespace ochre
