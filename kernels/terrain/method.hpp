// A way to make fractional Brownian terrain, whose aim is E[(z(p + h) - z(p))²] = |h|^2H.
#pragma once

#include <span>
#include <vector>

#include "kernels/random/stream.hpp"
#include "kernels/terrain/heights.hpp"

namespace ochre::terrain {

/// The mean square of each difference in true fractional Brownian motion.
std::vector<double> fbm_variogram(double hurst, std::span<const Difference> differences);

/// Methods take a size, in which one row means a profile. Threads may share one.
class Method {
 public:
  virtual ~Method() = default;

  /// The same bits on any number of threads.
  virtual Heights sample(Stream stream) const = 0;

  /// The exact mean square of each difference, over all samples and all its places on the grid.
  /// Each points right or down. Empty if the method has no formula for it.
  virtual std::vector<double> expected_variogram(std::span<const Difference> differences) const = 0;
};

}  // namespace ochre::terrain
