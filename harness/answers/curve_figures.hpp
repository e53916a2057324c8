// Figures of one series against another, with a trace for each setting.
#pragma once

#include <vector>

#include "analysis/figures/figure.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// Replicates are interpolated onto common positions. A curve that has ended holds its last value,
/// so that those that go on are not taken for all, and a trace stops when half have ended.
std::vector<analysis::Figure> curve_figures(const ResultFile& file, const Rows& rows,
                                            const FigureInfo& info);

}  // namespace ochre
