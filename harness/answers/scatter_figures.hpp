// Figures of one scalar against another, such as error against time, with a mark for each setting.
#pragma once

#include <vector>

#include "analysis/figures/figure.hpp"
#include "harness/store/table.hpp"

namespace ochre {

/// Each value of the swept names gets a trace, whose marks are joined along the swept number with
/// the most values. Other numbers make panels, or if only some trials have them, more traces.
std::vector<analysis::Figure> scatter_figures(const Table& table, const Rows& rows,
                                              const FigureInfo& info);

}  // namespace ochre
