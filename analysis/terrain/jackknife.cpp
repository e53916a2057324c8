#include "analysis/terrain/jackknife.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/statistics/distributions.hpp"

namespace ochre::analysis {

double BlockMean::without(int block) const {
  double sum = 0;
  double count = 0;
  for (int i = 0; i < block_count; ++i) {
    if (i == block) continue;
    sum += sums[i];
    count += counts[i];
  }
  return sum / count;
}

BlockMean& BlockMean::operator+=(const BlockMean& other) {
  for (int i = 0; i < block_count; ++i) {
    sums[i] += other.sums[i];
    counts[i] += other.counts[i];
  }
  return *this;
}

Estimate jackknife(const std::function<double(int left_out)>& statistic, double decay) {
  const double value = statistic(BlockMean::none);
  if (!std::isfinite(value)) return {};
  std::array<double, block_count> partial{};
  for (int block = 0; block < block_count; ++block) partial[block] = statistic(block);
  const double mean = std::accumulate(partial.begin(), partial.end(), 0.0) / block_count;
  double scatter = 0;
  for (const double one : partial) scatter += (one - mean) * (one - mean);
  constexpr double others = block_count - 1;
  const double variance =
      scatter * others / block_count * others / (std::pow(block_count, decay) - 1);
  static const double t = students_t(block_count - 1, 0.95);
  return {value, value - t * std::sqrt(variance), value + t * std::sqrt(variance)};
}

double squares_decay(double hurst, int dimensions, int order) {
  return std::clamp(4 * (order - hurst) / dimensions, 0.02, 1.0);
}

}  // namespace ochre::analysis
