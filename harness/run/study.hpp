// Runs a study to its result file, reusing whatever earlier runs on that file finished.
#pragma once

#include <cstddef>
#include <optional>

#include "harness/config/plan.hpp"
#include "harness/run/inheritance.hpp"
#include "harness/run/shard.hpp"

namespace ochre {

struct StudyOptions {
  Destination destination;
  std::optional<Shard> shard;
  int threads = 1;
  int workers = 1;
};

struct StudyOutcome {
  std::size_t computed = 0;
  std::size_t reused = 0;
};

/// Failed trials of earlier runs are tried again. Throws InputError if the output is not free.
StudyOutcome run_study(const Plan& plan, const StudyOptions& options);

}  // namespace ochre
