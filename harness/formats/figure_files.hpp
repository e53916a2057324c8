// Figures as the bytes of a file.
#pragma once

#include <optional>
#include <string>

#include "analysis/figures/contact_sheet.hpp"

namespace ochre {

/// That of an extension in lower case, such as ".svg", if figures can be drawn in it.
std::optional<analysis::FigureFormat> figure_format(const std::string& extension);

/// Runs gnuplot, from the PATH. Throws std::runtime_error if it is missing or fails.
std::string draw(const analysis::Figure& figure, analysis::FigureFormat format);
std::string draw(const std::vector<analysis::Tile>& tiles, analysis::FigureFormat format);

/// A line for each mark, or for each column of a stack. Figures side by side share one table, in
/// which each has its own columns and lines.
std::string figure_csv(const analysis::Figure& figure);

}  // namespace ochre
