// Standard normal numbers, by Box and Muller's transform: two from each draw of a stream.
//
// They have a float's precision, reach 6.6 standard deviations, and are the same on every platform.
#pragma once

#include <cmath>
#include <span>

#include "kernels/lane_math.hpp"
#include "kernels/random/stream.hpp"

namespace ochre {

/// Two independent numbers with mean 0 and variance 1.
struct NoisePair {
  float first;
  float second;
};

/// It needs SplitMix64's last step, which a draw lacks.
inline std::uint32_t low_half(std::uint64_t draw) {
  return static_cast<std::uint32_t>(draw ^ (draw >> 31));
}

inline NoisePair normal_pair(std::uint64_t draw) {
  const auto high = static_cast<std::int32_t>(draw >> 33);
  const auto low = low_half(draw);
  const float radius = std::sqrt(-2 * lane::log((static_cast<float>(high) + 0.5F) * 0x1p-31F));
  // The angle spans half a turn, and the lowest bit picks which half.
  const float half_turns = static_cast<float>(static_cast<std::int32_t>(low)) * 0x1p-32F;
  const auto signed_radius =
      std::bit_cast<float>(std::bit_cast<std::uint32_t>(radius) ^ (low << 31));
  return {signed_radius * lane::cos_pi(half_turns), signed_radius * lane::sin_pi(half_turns)};
}

/// Their uniform counterpart, between -sqrt(3) and sqrt(3).
inline NoisePair uniform_pair(std::uint64_t draw) {
  const auto scaled = [](std::uint32_t bits) {
    return static_cast<float>(static_cast<std::int32_t>(bits)) *
           (0x1p-31F * std::numbers::sqrt3_v<float>);
  };
  return {scaled(static_cast<std::uint32_t>(draw >> 32)), scaled(low_half(draw))};
}

/// A longer span starts with the same numbers.
void fill_normals(Stream stream, std::span<float> normals);

}  // namespace ochre
