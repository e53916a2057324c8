// The iteration at which an orbit first lights each pixel.
//
// That is a minimum over the orbit's stretches, so they can run in any order. The orbit advances in
// waves; within one, the kernel only checks a flag, and lists the rare visits to unlit pixels.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "kernels/grid.hpp"
#include "kernels/ifs/sequential_orbit.hpp"

namespace ochre::ifs {

/// The orbit must outlive it.
class FirstHits {
 public:
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  explicit FirstHits(const Orbit& orbit);

  /// Runs one more wave, of about a quarter of the iterations so far, but not past `limit` in all.
  /// Returns the pixels that it lit.
  std::span<const std::size_t> advance(std::uint64_t limit);

  std::uint64_t iterations() const { return iterations_; }
  /// Counted from 1, or `never`.
  const Raster<std::uint64_t>& times() const { return times_; }

 private:
  /// For hits that come in order.
  void light(std::size_t pixel, std::uint64_t iteration);
  void watch_in_lanes(Span wave);
  void watch_in_order(Span wave);

  const Orbit& orbit_;
  std::optional<SequentialOrbit> sequence_;
  Buffer<std::uint8_t> unlit_cells_;
  Raster<std::uint64_t> times_;
  std::vector<std::size_t> newly_lit_;
  std::uint64_t iterations_ = 0;
};

}  // namespace ochre::ifs
