// What a run needs, against what the machine has.
#pragma once

#include <string>

#include "harness/config/plan.hpp"
#include "harness/experiment/memory.hpp"

namespace ochre {

/// Upper estimates, in bytes.
struct Budget {
  int workers;  ///< Batches that run at once: one a thread, or fewer if memory is short.
  double memory;
  double disk;  ///< For the whole study, before compression.
};

/// Throws InputError if even one trial at a time cannot fit in `memory` bytes.
Budget estimate_budget(const Plan& plan, int threads, double memory);

/// "2.1 GB"
std::string bytes_text(double bytes);

}  // namespace ochre
