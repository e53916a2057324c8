// An orbit followed one point after another, for those that lanes cannot share: in space, with
// Markov choices, or from a generator that cannot jump.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/ifs/orbit.hpp"

namespace ochre::ifs {

/// The orbit must outlive it.
class SequentialOrbit {
 public:
  struct Step {
    std::size_t pixel;  ///< Its index in a raster, or CellLayout::outside.
    std::size_t map;
  };

  /// Starts on the attractor, after a run-in on good random numbers.
  explicit SequentialOrbit(const Orbit& orbit);

  /// Calls `visit(step)` for each of the next `count` points.
  template <class Visit>
  void advance(std::uint64_t count, const Visit& visit) {
    while (count > 0) {
      const std::span<const Step> steps = next(uniforms_, count);
      for (const Step& step : steps) visit(step);
      count -= steps.size();
    }
  }

 private:
  /// At least one step, and at most `count`.
  std::span<const Step> next(const Uniforms& uniforms, std::uint64_t count);

  const Orbit& orbit_;
  Uniforms uniforms_;
  bool draws_are_symbols_ = false;
  std::vector<double> draws_;
  std::vector<Step> steps_;
  Vector point_;
  std::size_t state_ = 0;
};

}  // namespace ochre::ifs
