// How configs spell systems, probabilities and ranges.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "harness/experiment/kinds.hpp"
#include "kernels/ifs/similarity.hpp"

namespace ochre {

inline constexpr int most_maps = 100'000;

/// A built-in's name, "random", or rows [a, b, c, d, e, f] with an optional weight.
Kind<std::variant<std::string, ifs::System>> ifs_system();

/// A rule's name, or a list of weights.
Kind<std::variant<std::string, std::vector<double>>> ifs_probabilities();

/// [low, high] within the limits.
Kind<ifs::Range> range_within(double min, double max);

}  // namespace ochre
