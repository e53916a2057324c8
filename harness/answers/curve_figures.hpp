// Figures of one series against another.
#pragma once

#include <vector>

#include "analysis/figures/figure.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// A trace for each setting. Replicates are combined point by point if they have the same x values,
/// or if x turns back. Otherwise they are interpolated onto common positions, and a curve that has
/// ended holds its last value, so that those that go on are not taken for all. A trace stops when
/// half have ended.
std::vector<analysis::Figure> curve_figures(const ResultFile& file, const Rows& rows,
                                            const FigureInfo& info);

/// A trace for `info.y` and each of `info.also`, from the first of these trials.
analysis::Figure overlay_figure(const ResultFile& file, const Rows& setting,
                                const FigureInfo& info);

}  // namespace ochre
