// The values of a swept range.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/config/document.hpp"

namespace ochre {

inline constexpr std::size_t max_trials = 10'000'000;

/// Expands `{ from, to }` (whole numbers), `{ from, to, step }`, `{ from, to, count }` or
/// `{ from, to, count, scale = "log" }`. Both ends are included. With `is_whole`, values that
/// `count` spaces out are rounded to whole numbers.
std::vector<double> expand_range(const Node& range, bool is_whole);

}  // namespace ochre
