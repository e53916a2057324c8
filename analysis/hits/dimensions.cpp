#include "analysis/hits/dimensions.hpp"

#include <algorithm>
#include <numbers>
#include <optional>

#include "analysis/statistics/line_fit.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

/// Sums over a coarser grid of boxes, each taking the cells whose centres it holds.
Raster<std::uint64_t> boxed(const Raster<std::uint64_t>& cells, Size boxes) {
  const auto box_of = [](int cell, int cell_count, int box_count) {
    return static_cast<int>((2 * std::int64_t{cell} + 1) * box_count / (2 * cell_count));
  };
  std::vector<int> box_columns(cells.size.columns);
  for (int column = 0; column < cells.size.columns; ++column)
    box_columns[column] = box_of(column, cells.size.columns, boxes.columns);
  Raster<std::uint64_t> sums(boxes);
  for (int row = 0; row < cells.size.rows; ++row) {
    std::uint64_t* into = &sums(box_of(row, cells.size.rows, boxes.rows), 0);
    const std::uint64_t* from = &cells(row, 0);
    for (const int box : box_columns) into[box] += *from++;
  }
  return sums;
}

/// A grid of 3^k pixels is chosen to line up with an attractor, and its boxes should too.
int growth_factor(int side) {
  for (const int factor : {3, 5}) {
    int rest = side;
    while (rest % factor == 0) rest /= factor;
    if (rest <= 2 && side >= factor * factor * factor) return factor;
  }
  return 2;
}

double renyi_entropy(const CountDistribution& counts, double q) {
  const double total = counts.total();
  if (q == 0) return portable::log(counts.occupied());
  // Miller and Madow's term removes the first-order bias of a finite orbit.
  if (q == 1) return counts.entropy() + (counts.occupied() - 1) / (2 * total);
  double sum = 0;
  for (const auto& [hits, boxes] : counts.classes()) {
    // At q = 2, pairs of distinct points, which is unbiased.
    sum +=
        boxes * (q == 2 ? hits / total * (hits - 1) / (total - 1) : portable::pow(hits / total, q));
  }
  return portable::log(sum) / (1 - q);
}

}  // namespace

BoxCounts::BoxCounts(const Raster<std::uint64_t>& hits, CountDistribution pixels) {
  const int longest = std::max(hits.size.columns, hits.size.rows);
  levels_.push_back({1, portable::log(longest), std::move(pixels)});
  std::optional<Raster<std::uint64_t>> previous;
  const int shortest = std::min(hits.size.columns, hits.size.rows);
  const int factor = growth_factor(longest);
  // Past the short side, boxes would grow in one direction only.
  for (int side = factor; longest >= 2 * side && (side <= shortest || shortest == 1);
       side *= factor) {
    const auto across = [&](int cells) { return std::max((cells + side / 2) / side, 1); };
    // Where boxes nest exactly, the last level is less work.
    const bool nests = previous && hits.size.columns % side == 0 && hits.size.rows % side == 0;
    previous = boxed(nests ? *previous : hits, {across(hits.size.columns), across(hits.size.rows)});
    levels_.push_back({static_cast<double>(side), portable::log(across(longest)),
                       CountDistribution(previous->values)});
  }
}

std::span<const BoxCounts::Level> BoxCounts::range(double q, bool is_corrected) const {
  // Shot noise inflates a plain moment by about this, divided by the mean count.
  const double inflation = is_corrected ? 0 : std::max(std::abs(q * (q - 1)), 1.0) / 2;
  const auto first = std::ranges::find_if(levels_, [&](const Level& level) {
    const CountDistribution& counts = level.counts;
    return counts.pixels_with(1, 1) < 0.01 * (q < 1 ? counts.occupied() : counts.total()) &&
           inflation * counts.occupied() < 0.01 * counts.total();
  });
  const auto past = std::find_if(first, levels_.end(), [&](const Level& level) {
    return &level - &*first >= 3 && level.log_boxes_across < 4 * std::numbers::ln2 - 0.1;
  });
  return {first, past};
}

Dimension BoxCounts::dimension(double q) const {
  const std::span<const Level> used = range(q, q == 0 || q == 1 || q == 2);
  if (used.size() < 2) return {};
  std::vector<double> scales;
  std::vector<double> entropies;
  for (const Level& level : used) {
    scales.push_back(level.log_boxes_across);
    entropies.push_back(renyi_entropy(level.counts, q));
  }
  return {fitted_slope(scales, entropies), used.front().side, used.back().side};
}

Singularity BoxCounts::singularity(double q) const {
  // With boxes weighted by w = p^q / sum, alpha is the slope of the mean of -log p, and f that of
  // the mean of -log w, which is q times the first plus log sum.
  std::vector<double> scales;
  std::vector<double> surprises;
  std::vector<double> log_sums;
  for (const Level& level : range(q, false)) {
    double sum = 0;
    double surprise = 0;
    for (const auto& [hits, boxes] : level.counts.classes()) {
      const double log_share = portable::log(hits / level.counts.total());
      const double weight = boxes * portable::exp(q * log_share);
      sum += weight;
      surprise -= weight * log_share;
    }
    scales.push_back(level.log_boxes_across);
    surprises.push_back(surprise / sum);
    log_sums.push_back(portable::log(sum));
  }
  const double alpha = fitted_slope(scales, surprises).value;
  return {alpha, q * alpha + fitted_slope(scales, log_sums).value};
}

}  // namespace ochre::analysis
