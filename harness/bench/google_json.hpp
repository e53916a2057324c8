// Google Benchmark's JSON output.
#pragma once

#include "harness/bench/run.hpp"
#include "harness/store/file.hpp"

namespace ochre::bench {

/// Sets the cases and the machine, which is a hash of its name, CPU count and caches. Aggregate
/// rows count only where a case has no others, and skipped cases are left out. Throws InputError.
Run read_google_json(const Path& path);

}  // namespace ochre::bench
