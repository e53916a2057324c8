// The gnuplot script that draws a figure to standard output. It holds its own data and names no
// file.
#pragma once

#include <cstdint>
#include <string>

#include "analysis/figures/figure.hpp"
#include "kernels/grid.hpp"

namespace ochre::analysis {

enum class FigureFormat : std::uint8_t { svg, pdf, png };

/// The figure must have at least one finite value.
std::string gnuplot_script(const Figure& figure, FigureFormat format);

struct Tile {
  std::string label;
  Raster<std::uint8_t> greys;  ///< No side is over `tile_side`.
};

inline constexpr int tile_side = 256;

/// A contact sheet: pictures in rows, each with its label underneath.
std::string gnuplot_script(const std::vector<Tile>& tiles, FigureFormat format);

}  // namespace ochre::analysis
