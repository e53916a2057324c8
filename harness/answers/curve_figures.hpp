// Figures of one series against another, with a trace for each setting.
#pragma once

#include <vector>

#include "analysis/figures/figure.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// Replicates are combined point by point if they have the same x values, or if x turns back.
/// Otherwise they are interpolated onto common positions, and a curve that has ended holds its last
/// value, so that those that go on are not taken for all. A trace stops when half have ended.
std::vector<analysis::Figure> curve_figures(const ResultFile& file, const Rows& rows,
                                            const FigureInfo& info);

}  // namespace ochre
