#include "analysis/hits/count_distribution.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/portable_math.hpp"

namespace ochre::analysis {

CountDistribution::CountDistribution(std::span<const std::uint64_t> counts) {
  // Most counts are small enough to tally in a table, which leaves few to sort.
  std::vector<std::uint32_t> small(std::min<std::size_t>(counts.size(), 1 << 16));
  std::vector<std::uint64_t> large;
  for (const std::uint64_t count : counts) {
    if (count >= small.size()) {
      large.push_back(count);
    } else if (count > 0) {
      ++small[count];
    }
  }
  std::ranges::sort(large);
  const auto add = [&](std::uint64_t count, double pixels) {
    const auto hits = static_cast<double>(count);
    if (classes_.empty() || classes_.back().hits != hits) classes_.push_back({hits, 0});
    classes_.back().pixels += pixels;
    occupied_ += pixels;
    total_ += hits * pixels;
  };
  for (std::size_t count = 1; count < small.size(); ++count) {
    if (small[count] > 0) add(count, small[count]);
  }
  for (const std::uint64_t count : large) add(count, 1);
}

double CountDistribution::pixels_with(double least, double most) const {
  double sum = 0;
  for (auto one = std::ranges::lower_bound(classes_, least, {}, &Class::hits);
       one != classes_.end() && one->hits <= most; ++one)
    sum += one->pixels;
  return sum;
}

double CountDistribution::quantile(double share) const {
  double passed = 0;
  for (const auto& [hits, pixels] : classes_) {
    passed += pixels;
    if (passed >= share * occupied_) return hits;
  }
  return 0;
}

double CountDistribution::entropy() const {
  double sum = 0;
  for (const auto& [hits, pixels] : classes_)
    sum -= pixels * hits / total_ * portable::log(hits / total_);
  return sum;
}

double CountDistribution::gini() const {
  double differences = 0;  // Over all pairs, the larger count less the smaller.
  double poorer = 0;
  for (const auto& [hits, pixels] : classes_) {
    differences += hits * pixels * (2 * poorer + pixels - occupied_);
    poorer += pixels;
  }
  return differences / (occupied_ * total_);
}

double CountDistribution::unseen() const {
  const double once = pixels_with(1, 1);
  return once * std::max(once - 1, 0.0) / (2 * (pixels_with(2, 2) + 1));
}

std::vector<double> CountDistribution::octaves() const {
  std::vector<double> sums(classes_.empty() ? 0 : std::ilogb(classes_.back().hits) + 1);
  for (const auto& [hits, pixels] : classes_) sums[std::ilogb(hits)] += pixels;
  return sums;
}

}  // namespace ochre::analysis
