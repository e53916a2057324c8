// Runs a study to its result file, reusing whatever earlier runs on that file finished.
//
// Nothing is ever lost unless the user asks: a file or journal is taken over only if the new plan
// has every one of its trials and arrays.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/config/plan.hpp"
#include "harness/store/file.hpp"

namespace ochre {

struct StudyOptions {
  Path output;
  int threads = 1;
  int workers = 1;
  bool overwrite = false;   ///< Replace the file, whatever it holds.
  bool mix_builds = false;  ///< Reuse trials that another build computed.
};

struct StudyOutcome {
  std::size_t computed = 0;
  std::size_t reused = 0;
};

/// Failed trials of earlier runs are tried again. Throws InputError if the output is not free.
StudyOutcome run_study(const Plan& plan, const StudyOptions& options);

}  // namespace ochre
