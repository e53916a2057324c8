// The trials of a study, grouped for a reduction.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/experiment/experiment.hpp"

namespace ochre {

struct TrialGroup {
  std::string label;  ///< The parameters that vary in the study, as "name = value, ...".
  std::vector<std::size_t> trials;
};

/// Trials that differ only in their replicate, and in the parameter at the slot `pooled`. None if
/// that one is given but does not vary.
std::vector<TrialGroup> group_trials(const Schema& schema, const Ensemble& ensemble,
                                     std::optional<std::size_t> pooled = {});

}  // namespace ochre
