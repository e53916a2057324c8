// Seeded synthetic data.
#pragma once

#include <cmath>
#include <numbers>

#include "kernels/random/stream.hpp"

namespace ochre {

class Draws {
 public:
  explicit Draws(std::uint64_t seed) : stream_(make_stream(seed, 0, "test")) {}

  double uniform() { return stream_.uniform(position_++); }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  Stream stream_;
  std::uint64_t position_ = 0;
};

}  // namespace ochre
