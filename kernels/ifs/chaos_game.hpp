// The chaos game's SIMD kernel: runs one piece of an orbit over an array of cells (see CellLayout).
//
// Every lane follows its own stretch of the piece, in doubles, with unfused arithmetic rounded
// down. The cells are therefore the same on every instruction set.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "kernels/ifs/orbit.hpp"

namespace ochre::ifs {

struct Visit {
  std::uint64_t position;
  std::uint32_t cell;
};

/// Takes rare visits, in batches and in no particular order. It runs with rounding toward minus
/// infinity.
using Notice = std::function<void(std::span<const Visit>)>;

/// Past this many cells, 16-bit counters fall so far out of cache that 8-bit ones are faster, and
/// fetching cells ahead of their use pays.
inline constexpr std::size_t cached_cells = 2'000'000;

/// Adds 1 to each point's counter, and gives notice of the visits that wrap one round to zero.
void count_visits(const Orbit& orbit, Span piece, std::uint16_t* counters, const Notice& wrapped);
void count_visits(const Orbit& orbit, Span piece, std::uint8_t* counters, const Notice& wrapped);

/// Gives notice of the visits to cells whose flag is not zero.
void watch_visits(const Orbit& orbit, Span piece, const std::uint8_t* flags, const Notice& flagged);

}  // namespace ochre::ifs
