#include "analysis/terrain/anisotropy.hpp"

#include "analysis/terrain/increments.hpp"

namespace ochre::analysis {

Estimate anisotropy(const terrain::Surface& surface) {
  constexpr int lag = 5;
  const std::vector<BlockMean> means =
      increment_moments(surface, along_axes(std::array{1, lag}, 2, 1), 2);
  const BlockMean& along_x = means[1];
  const BlockMean& along_y = means[3];
  // The interval depends on H, which lag 1 gives well enough.
  const double growth = (along_x.value() + along_y.value()) / (means[0].value() + means[2].value());
  return exponential(jackknife(
      [&](int left_out) { return std::log(along_y.without(left_out) / along_x.without(left_out)); },
      SquaresLayout{surface.size, 2, 1}.gain(std::log(growth) / std::log(lag) / 2, lag)));
}

}  // namespace ochre::analysis
