#include "analysis/figures/contact_sheet.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace ochre::analysis {

std::string gnuplot_script(const std::vector<Tile>& tiles, FigureFormat format) {
  constexpr int gap = 8;
  constexpr Size cell{tile_side + gap, tile_side + gap + 22};
  const auto count = static_cast<int>(tiles.size());
  const int across = std::min(count, static_cast<int>(std::ceil(std::sqrt(1.3 * count))));
  Raster<std::uint8_t> sheet(
      {across * cell.columns + gap, (count + across - 1) / across * cell.rows + gap}, 255);
  const auto [columns, rows] = sheet.size;

  std::string text = "set encoding utf8\n";
  if (format == FigureFormat::svg)
    text +=
        fmt::format("set terminal svg size {},{} font 'sans-serif,14' noenhanced\n", columns, rows);
  if (format == FigureFormat::pdf)
    text += fmt::format("set terminal pdfcairo size {}in,{}in font 'sans,11' noenhanced\n",
                        columns / 150.0, rows / 150.0);
  if (format == FigureFormat::png)
    text +=
        fmt::format("set terminal pngcairo size {},{} font 'sans,11' noenhanced\n", columns, rows);
  for (int i = 0; i < count; ++i) {
    const int left = gap + i % across * cell.columns;
    const int top = gap + i / across * cell.rows;
    const Raster<std::uint8_t>& greys = tiles[i].greys;
    for (int row = 0; row < greys.size.rows; ++row)
      std::copy_n(&greys(row, 0), greys.size.columns, &sheet(top + row, left));
    text += fmt::format("set label {} at {},{} front\n", gnuplot_string(tiles[i].label), left,
                        top + greys.size.rows + 11);
  }
  text += fmt::format(
      "unset border; unset tics; unset key; unset colorbox; set margins 0,0,0,0; set palette gray "
      "gamma 1; set cbrange [0:255]\n"
      "plot [-0.5:{0}-0.5] [{1}-0.5:-0.5] '-' binary array=({0},{1}) format='%uchar' with image\n",
      columns, rows);
  return text.append(sheet.values.begin(), sheet.values.end());
}

}  // namespace ochre::analysis
