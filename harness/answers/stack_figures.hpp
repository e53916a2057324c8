// Figures with a column for each setting's density, such as a bifurcation diagram.
#pragma once

#include <vector>

#include "analysis/figures/figure.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// Columns follow the swept number with the most values, and other parameters make panels. A panel
/// with under 8 columns is left out.
std::vector<analysis::Figure> stack_figures(const ResultFile& file, const Rows& rows,
                                            const FigureInfo& info);

}  // namespace ochre
