// A terrain method by its name, with its options.
#pragma once

#include <memory>
#include <string>

#include "kernels/terrain/fbm_spectrum.hpp"
#include "kernels/terrain/steps.hpp"

namespace ochre {

struct TerrainRecipe {
  static constexpr std::int64_t usual_steps = 10'000;

  std::string method;
  Size size;
  double hurst;
  terrain::Filter filter = terrain::Filter::aliased;
  double padding = 1;
  std::int64_t steps = usual_steps;
  terrain::LineRule lines = terrain::LineRule::invariant;

  std::unique_ptr<const terrain::Method> set_up() const;
  /// In bytes, at the peak of making the heights.
  double memory(int threads) const;
};

}  // namespace ochre
