// Computes again a large output that a result file does not keep.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "harness/experiment/experiment.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

using NamedArrays = std::map<std::string, Array>;

/// Calls `take`, from any thread, with each place in `rows` and that trial's arrays. Throws
/// InputError if this ochre cannot compute them.
void recompute(const ResultFile& file, const Rows& rows, const std::string& output,
               const Experiments& experiments,
               const std::function<void(std::size_t, NamedArrays)>& take);

}  // namespace ochre
