// How configs spell probabilities, generators, windows and ranges.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "harness/experiment/kinds.hpp"
#include "kernels/ifs/similarity.hpp"
#include "kernels/random/generators.hpp"

namespace ochre {

/// A rule's name, or a list of weights.
using ProbabilityRule = std::variant<std::string, std::vector<double>>;
Kind<ProbabilityRule> probability_rule(const std::vector<std::string>& names);

/// For the rules that need no search. Throws std::invalid_argument if it does not fit the system.
std::vector<double> probabilities_by(const ProbabilityRule& rule, const ifs::System& system,
                                     double floor);

/// Throws InputError, naming the map.
void check_weights(const std::vector<double>& weights);

Kind<Generator::Kind> generator_kind();

/// A window, "auto", or "file" for the one that the system's file frames.
Kind<std::variant<std::string, Window>> ifs_window();

/// [low, high] within the limits.
Kind<ifs::Range> range_within(double min, double max);

}  // namespace ochre
