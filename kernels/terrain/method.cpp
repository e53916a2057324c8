#include "kernels/terrain/method.hpp"

#include <cmath>

namespace ochre::terrain {

std::vector<double> fbm_variogram(double hurst, std::span<const Difference> differences) {
  std::vector<double> variogram;
  for (const auto& [right, down, order] : differences) {
    variogram.push_back(std::pow(std::hypot(right, down), 2 * hurst) *
                        (order == 1 ? 1 : 4 - std::pow(4, hurst)));
  }
  return variogram;
}

}  // namespace ochre::terrain
