// Figures of a history, and the page that holds them.
#pragma once

#include "analysis/figures/figure.hpp"
#include "harness/bench/trends.hpp"

namespace ochre::bench {

/// The first platform's benchmarks in one figure, each over its first level. Those that changed
/// come first, if there are too many. Throws InputError if none was timed.
analysis::Figure overview_figure(const Trends& trends);

/// One self-contained page: the changes, and a figure for each benchmark.
std::string trends_page(const Trends& trends);

}  // namespace ochre::bench
