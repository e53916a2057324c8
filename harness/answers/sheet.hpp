// The pictures of a contact sheet.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/figures/contact_sheet.hpp"
#include "harness/answers/styling.hpp"
#include "harness/experiment/experiment.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// A field (by default the experiment's first) for each of the first `most` settings, labelled by
/// what varies.
std::vector<analysis::Tile> sheet_tiles(const ResultFile& file, Rows rows, std::size_t most,
                                        const std::optional<std::string>& field,
                                        const Styling& styling, const Experiments& experiments);

}  // namespace ochre
