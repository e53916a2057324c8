// Joins the shards of a study into the file that one run would have made.
#pragma once

#include <vector>

#include "harness/run/inheritance.hpp"

namespace ochre {

/// Throws InputError naming every shard that is missing, given twice, or from another study or
/// build.
void merge_shards(const std::vector<Path>& shards, const Experiments& experiments,
                  const Destination& destination);

}  // namespace ochre
