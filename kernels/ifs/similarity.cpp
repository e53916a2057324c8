#include "kernels/ifs/similarity.hpp"

#include <random>

#include "kernels/portable_math.hpp"

namespace ochre::ifs {

Affine similarity(double ratio, double degrees, Point translation) {
  const auto [cos, sin] = portable::rotation(degrees);
  return {ratio * cos, -ratio * sin, ratio * sin, ratio * cos, translation.x, translation.y};
}

System random_system(std::uint32_t seed, int maps, const RandomRanges& ranges) {
  std::mt19937 twister(seed);
  const auto draw = [&](Range range) {
    const auto high_bits = static_cast<double>(twister() >> 5);
    const auto low_bits = static_cast<double>(twister() >> 6);
    return range.low + (range.high - range.low) * ((high_bits * 0x1p26 + low_bits) * 0x1p-53);
  };
  System system;
  for (int map = 0; map < maps; ++map) {
    const double ratio = draw(ranges.contraction);
    const double degrees = draw(ranges.angle);
    const Point translation{draw(ranges.translation), draw(ranges.translation)};
    system.maps.push_back(similarity(ratio, degrees, translation));
    system.weights.push_back(draw(ranges.weight));
  }
  return system;
}

}  // namespace ochre::ifs
