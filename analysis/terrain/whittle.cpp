#include "analysis/terrain/whittle.hpp"

#include "analysis/statistics/likelihood.hpp"
#include "analysis/terrain/cosine_tiles.hpp"
#include "kernels/lane_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

constexpr int fewest_samples = 8;

/// Each term's variance in fractional Brownian motion, and its derivative in H.
PowerModel fbm_powers(const CosineTiles& tiles, double hurst) {
  auto variogram = Raster<double>::unset(tiles.size());
  auto derivative = Raster<double>::unset(tiles.size());
  for (int y = 0; y < tiles.size().rows; ++y) {
    vectorized(
        [=, values = &variogram(y, 0), slopes = &derivative(y, 0), end = tiles.size().columns] {
          for (int x = 0; x < end; ++x) {
            const double logarithm = lane::log<double>(x * x + y * y);
            values[x] = lane::exp(hurst * logarithm);
            slopes[x] = logarithm * values[x];
          }
        });
  }
  variogram(0, 0) = derivative(0, 0) = 0;
  return {tiles.expected(variogram), tiles.expected(derivative)};
}

}  // namespace

template <class Real>
HurstFit whittle_fit(const Raster<Real>& heights, int stride) {
  const int side = shorter_side(heights.size, terrain::dimensions_of<Real>);
  if ((side - 1) / stride + 1 < fewest_samples) return {};
  const CosineTiles tiles(heights, stride);
  const Estimate hurst = fit_powers(
      tiles.powers(), std::vector(tiles.powers().size(), tiles.tiles()),
      [&](double trial) { return fbm_powers(tiles, trial); }, 0.001, 0.999);
  if (std::isnan(hurst.value)) return {};
  // The slowest term has half a wave in a tile, or in a profile a whole one.
  const int longest =
      terrain::dimensions_of<Real> * std::max(tiles.size().columns, tiles.size().rows);
  return {hurst, 2.0 * stride, static_cast<double>(longest) * stride};
}

template HurstFit whittle_fit(const terrain::Surface&, int);
template HurstFit whittle_fit(const terrain::Profiles&, int);

}  // namespace ochre::analysis
