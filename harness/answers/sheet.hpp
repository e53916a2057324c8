// The pictures of a contact sheet.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/figures/contact_sheet.hpp"
#include "analysis/tone.hpp"
#include "harness/experiment/experiment.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {

/// A field (by default the experiment's first) for each of the first `most` settings, labelled by
/// what varies. The tone is by default the one that suits the field.
std::vector<analysis::Tile> sheet_tiles(const ResultFile& file, Rows rows, std::size_t most,
                                        const std::optional<std::string>& field,
                                        std::optional<analysis::Tone> tone,
                                        const Experiments& experiments);

}  // namespace ochre
