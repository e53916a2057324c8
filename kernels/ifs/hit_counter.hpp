// Exact hit counts of an orbit: how many of its points fall in each pixel.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "kernels/grid.hpp"
#include "kernels/ifs/sequential_orbit.hpp"

namespace ochre::ifs {

/// Counts more and more of one orbit, on all threads. The orbit must outlive it.
class HitCounter {
 public:
  explicit HitCounter(const Orbit& orbit);
  ~HitCounter();

  /// Adds the points from where counting stopped, so that `iterations` have been counted in all.
  void advance_to(std::uint64_t iterations);

  /// How many of the points counted were in the window.
  std::uint64_t inside() const { return inside_; }
  const Raster<std::uint64_t>& hits() const& { return hits_; }
  Raster<std::uint64_t> hits() && { return std::move(hits_); }

  /// Bytes needed on `threads` threads.
  static double memory(Size size, int threads);

 private:
  struct ThreadCounters;

  const Orbit& orbit_;
  Raster<std::uint64_t> hits_;
  std::unique_ptr<ThreadCounters> narrow_;
  std::optional<SequentialOrbit> sequence_;
  std::uint64_t counted_ = 0;
  std::uint64_t inside_ = 0;
};

Raster<std::uint64_t> count_hits(const Orbit& orbit, std::uint64_t iterations);

}  // namespace ochre::ifs
