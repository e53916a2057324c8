#include "analysis/field/edge_dimension.hpp"

#include <bit>

#include "analysis/field/edge.hpp"
#include "analysis/hits/boxes.hpp"
#include "analysis/statistics/line_fit.hpp"
#include "kernels/portable_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

using Word = Bitmap::Word;

constexpr int finest_side = 3;
constexpr std::size_t fewest_boxes = 128;

/// How many boxes of a row have a bit set. `ends` marks the last column of each: adding ones in
/// all the other columns carries any bit there, and no further.
std::size_t occupied(std::span<const Word> band, std::span<const Word> ends) {
  std::size_t boxes = 0;
  Word carry = 0;
  for (std::size_t i = 0; i < band.size(); ++i) {
    const Word others = ~ends[i];
    const auto sum = static_cast<unsigned __int128>(band[i] & others) + others + carry;
    boxes += std::popcount((static_cast<Word>(sum) | band[i]) & ends[i]);
    carry = static_cast<Word>(sum >> Bitmap::word_bits);
  }
  return boxes;
}

std::size_t boxes_met(const Bitmap& edge, Size boxes) {
  const Size size = edge.size();
  const auto ends_box = [](int cell, int cells, int count) {
    return cell + 1 == cells || box_of(cell, cells, count) != box_of(cell + 1, cells, count);
  };
  Bitmap ends({size.columns, 1});
  for (int column = 0; column < size.columns; ++column) {
    if (ends_box(column, size.columns, boxes.columns)) ends.set(0, column);
  }
  std::vector<Word> words(ends.row(0).size());
  return vectorized([&, band = std::span(words)] {
    std::size_t met = 0;
    for (int row = 0; row < size.rows; ++row) {
      const std::span<const Word> cells = edge.row(row);
      for (std::size_t i = 0; i < cells.size(); ++i) band[i] |= cells[i];
      if (!ends_box(row, size.rows, boxes.rows)) continue;
      met += occupied(band, ends.row(0));
      std::ranges::fill(band, 0);
    }
    return met;
  });
}

}  // namespace

Dimension edge_dimension(const Bitmap& mask) {
  const Bitmap edge = edge_of(mask);
  std::vector<double> sides;
  std::vector<double> scales;
  std::vector<double> log_counts;
  for (const auto& [side, boxes] : box_grids(mask.size())) {
    if (side < finest_side) continue;
    const std::size_t met = boxes_met(edge, boxes);
    if (met == 0) return {};
    const bool are_few =
        met < fewest_boxes || is_coarse(portable::log(std::min(boxes.columns, boxes.rows)));
    if (are_few && sides.size() >= 3) break;
    sides.push_back(side);
    scales.push_back(log_boxes_across(boxes));
    log_counts.push_back(portable::log(static_cast<double>(met)));
  }
  if (sides.size() < 2) return {};
  return {fitted_slope(scales, log_counts), sides.front(), sides.back()};
}

}  // namespace ochre::analysis
