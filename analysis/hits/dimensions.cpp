#include "analysis/hits/dimensions.hpp"

#include <algorithm>

#include "analysis/hits/boxes.hpp"
#include "analysis/statistics/line_fit.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

double renyi_entropy(const CountDistribution& counts, int q) {
  const double total = counts.total();
  if (q == 0) return portable::log(counts.occupied());
  // Miller and Madow's term removes the first-order bias of a finite orbit.
  if (q == 1) return counts.entropy() + (counts.occupied() - 1) / (2 * total);
  double sum = 0;
  // Pairs of distinct points, which is unbiased.
  for (const auto& [hits, boxes] : counts.classes())
    sum += boxes * (hits / total * (hits - 1) / (total - 1));
  return -portable::log(sum);
}

}  // namespace

BoxCounts::BoxCounts(const Raster<std::uint64_t>& hits, const CountDistribution& pixels) {
  for_each_box_side(hits, [&](int side, const Raster<std::uint64_t>& boxes) {
    levels_.push_back({static_cast<double>(side), log_boxes_across(boxes.size),
                       side == 1 ? pixels : CountDistribution(boxes.values)});
  });
}

std::span<const BoxCounts::Level> BoxCounts::range(int q) const {
  const auto first = std::ranges::find_if(levels_, [&](const Level& level) {
    const CountDistribution& counts = level.counts;
    return counts.pixels_with(1, 1) < 0.01 * (q < 1 ? counts.occupied() : counts.total());
  });
  const auto past = std::find_if(first, levels_.end(), [&](const Level& level) {
    return &level - &*first >= 3 && is_coarse(level.log_boxes_across);
  });
  return {first, past};
}

Dimension BoxCounts::dimension(int q) const {
  const std::span<const Level> used = range(q);
  if (used.size() < 2) return {};
  std::vector<double> scales;
  std::vector<double> entropies;
  for (const Level& level : used) {
    scales.push_back(level.log_boxes_across);
    entropies.push_back(renyi_entropy(level.counts, q));
  }
  return {fitted_slope(scales, entropies), used.front().side, used.back().side};
}

}  // namespace ochre::analysis
