// The HDF5 file of benchmark runs. docs/benchmarks.md has its layout.
#pragma once

#include <vector>

#include "harness/bench/run.hpp"
#include "harness/store/file.hpp"

namespace ochre::bench {

/// In the order recorded. Throws InputError.
std::vector<Run> read_history(const Path& path);

/// Creates the file if need be. It is written afresh and then moved into place, so that an
/// interruption loses nothing, and writers take turns.
void add_to_history(const Path& path, const Run& run);

}  // namespace ochre::bench
