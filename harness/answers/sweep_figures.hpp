// Figures of one metric against whatever was swept.
//
// One numeric axis gives a line, one of names a dot plot, and two axes a heat map. Further axes
// give a figure for each of their values. With no axis, the figure is the metric's distribution.
#pragma once

#include <vector>

#include "analysis/figures/figure.hpp"
#include "harness/store/table.hpp"

namespace ochre {

std::vector<analysis::Figure> sweep_figures(const Table& table, const Rows& rows,
                                            const Column& metric, bool is_mean);

}  // namespace ochre
