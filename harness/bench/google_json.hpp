// Google Benchmark's JSON output.
#pragma once

#include "harness/bench/run.hpp"
#include "harness/store/file.hpp"

namespace ochre::bench {

/// What ochre calls a case: its own name in valid UTF-8, with " #2" and so on if others have it
/// too.
std::string case_name(const std::string& name, std::size_t namesakes_before);

/// Sets the cases and the machine, which is a hash of its name, CPU count and caches. Aggregate
/// rows count only where a case has no others, and skipped cases are left out. Throws InputError.
Run read_google_json(const Path& path);

}  // namespace ochre::bench
