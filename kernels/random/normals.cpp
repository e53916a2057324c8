#include "kernels/random/normals.hpp"

#include <cmath>

#include "kernels/lane_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre {
namespace {

struct Pair {
  float first;
  float second;
};

Pair normal_pair(std::uint64_t draw) {
  const auto high = static_cast<std::int32_t>(draw >> 33);
  // A draw's low half needs SplitMix64's last step.
  const auto low = static_cast<std::uint32_t>(draw ^ (draw >> 31));
  const float radius = std::sqrt(-2 * lane::log((static_cast<float>(high) + 0.5F) * 0x1p-31F));
  // The angle spans half a turn, and the lowest bit picks which half.
  const float half_turns = static_cast<float>(static_cast<std::int32_t>(low)) * 0x1p-32F;
  const auto signed_radius =
      std::bit_cast<float>(std::bit_cast<std::uint32_t>(radius) ^ (low << 31));
  return {signed_radius * lane::cos_pi(half_turns), signed_radius * lane::sin_pi(half_turns)};
}

}  // namespace

void fill_normals(Stream stream, std::span<float> normals) {
  const std::size_t pairs = normals.size() / 2;
  vectorized([=] {
    for (std::size_t i = 0; i < pairs; ++i) {
      const Pair pair = normal_pair(stream.draw(i));
      normals[2 * i] = pair.first;
      normals[2 * i + 1] = pair.second;
    }
  });
  if (normals.size() % 2 == 1) normals.back() = normal_pair(stream.draw(pairs)).first;
}

}  // namespace ochre
