// Many small pictures on one page.
#pragma once

#include "analysis/figures/gnuplot_script.hpp"
#include "analysis/image.hpp"

namespace ochre::analysis {

struct Tile {
  std::string label;
  Image image;             ///< No side is over `tile_side`.
  bool is_framed = false;  ///< For a drawing whose paper may be as white as the sheet.
};

inline constexpr int tile_side = 256;

/// A contact sheet: pictures in rows, each with its label underneath.
std::string gnuplot_script(const std::vector<Tile>& tiles, FigureFormat format);

}  // namespace ochre::analysis
