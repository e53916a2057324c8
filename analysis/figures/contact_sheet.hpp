// Many small pictures on one page.
#pragma once

#include "analysis/figures/gnuplot_script.hpp"
#include "kernels/grid.hpp"

namespace ochre::analysis {

struct Tile {
  std::string label;
  Raster<std::uint8_t> greys;  ///< No side is over `tile_side`.
};

inline constexpr int tile_side = 256;

/// A contact sheet: pictures in rows, each with its label underneath.
std::string gnuplot_script(const std::vector<Tile>& tiles, FigureFormat format);

}  // namespace ochre::analysis
