// Brownian motion as a running sum of independent normal steps. It is exact, with H = 1/2.
#pragma once

#include "kernels/terrain/method.hpp"

namespace ochre::terrain {

class Walk final : public Method {
 public:
  /// Each row is one coordinate of the path, and starts at 0.
  explicit Walk(Size size) : size_(size) {}

  Heights sample(Stream stream) const override;
  std::vector<double> expected_variogram(std::span<const Difference> differences) const override {
    return fbm_variogram(0.5, differences);
  }

 private:
  Size size_;
};

}  // namespace ochre::terrain
