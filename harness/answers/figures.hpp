// The figures that suit a result file: its metrics against the sweep, and the experiment's own.
#pragma once

#include <string>
#include <vector>

#include "analysis/figures/figure.hpp"
#include "harness/experiment/experiment.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// Those of `metric` come first. Each has a name of its own, and at least one finite value.
std::vector<analysis::Figure> figures_of(const ResultFile& file, const Rows& rows,
                                         const Column& metric, const Experiments& experiments);

}  // namespace ochre
