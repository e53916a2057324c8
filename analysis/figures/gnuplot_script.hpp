// The gnuplot script that draws a figure to standard output. It holds its own data and names no
// file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "analysis/figures/figure.hpp"

namespace ochre::analysis {

enum class FigureFormat : std::uint8_t { svg, pdf, png };

/// The figure must have at least one finite value.
std::string gnuplot_script(const Figure& figure, FigureFormat format);

/// gnuplot runs backquotes in strings, and a newline ends its command, so every byte is escaped.
std::string gnuplot_string(std::string_view text);

}  // namespace ochre::analysis
