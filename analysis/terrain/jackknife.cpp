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

Estimate jackknife(const std::function<double(int left_out)>& statistic, double gain) {
  const double value = statistic(BlockMean::none);
  if (!std::isfinite(value)) return {};
  std::array<double, block_count> partial{};
  for (int block = 0; block < block_count; ++block) partial[block] = statistic(block);
  const double mean = std::accumulate(partial.begin(), partial.end(), 0.0) / block_count;
  double scatter = 0;
  for (const double one : partial) scatter += (one - mean) * (one - mean);
  constexpr double others = block_count - 1;
  const double variance = scatter * others / block_count * others / (gain - 1);
  const double t = portable_t95(block_count - 1);
  return {value, value - t * std::sqrt(variance), value + t * std::sqrt(variance)};
}

double SquaresLayout::gain(double hurst, double lag) const {
  // However fast it falls, neighbouring blocks share the strip along their edge.
  const double power = std::max(dimensions + 4 * (std::min(hurst, 0.99) - order), -1.0);
  const auto integral = [&](double side) {
    const double logarithm = std::log1p(side / (order * lag));
    return power == 0 ? logarithm : std::expm1(power * logarithm);
  };
  const double side =
      dimensions == 1 ? size.columns : std::sqrt(static_cast<double>(size.pixels()));
  const double across = std::pow(block_count, 1.0 / dimensions);
  return std::max(block_count * integral(side / across) / integral(side), 1.05);
}

}  // namespace ochre::analysis
