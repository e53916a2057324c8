#include "analysis/terrain/scaling.hpp"

#include <vector>

#include "analysis/statistics/line_fit.hpp"

namespace ochre::analysis {

HurstFit fit_scaling(std::span<const int> scales,
                     const std::function<double(std::size_t i, int left_out)>& mean_square,
                     const SquaresLayout& layout) {
  std::vector<double> xs;
  for (const int scale : scales) xs.push_back(std::log(scale));
  std::vector<double> ys(xs.size());
  const auto hurst = [&](int left_out) {
    for (std::size_t i = 0; i < ys.size(); ++i) ys[i] = std::log(mean_square(i, left_out));
    return slope(xs, ys) / 2;
  };
  const double whole = hurst(BlockMean::none);
  if (!std::isfinite(whole)) return {};
  return {jackknife(hurst, layout.gain(whole, scales.back())), static_cast<double>(scales.front()),
          static_cast<double>(scales.back())};
}

}  // namespace ochre::analysis
