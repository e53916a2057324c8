// How an orbit is cut up. The cuts are the same for every lane, thread and device, since a point's
// last bits can depend on where its replay began.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/host_device.hpp"

namespace ochre::ifs {

/// The positions [begin, end) of an orbit. Position 0 is the first iteration.
struct Span {
  std::uint64_t begin;
  std::uint64_t end;

  OCHRE_HOST_DEVICE std::uint64_t length() const { return end - begin; }
};

/// A piece is this many consecutive stretches, one for each lane, on every instruction set.
inline constexpr std::size_t stretches_in_piece = 16;

/// The last piece may be short.
OCHRE_HOST_DEVICE inline Span piece_of(Span span, std::uint64_t length, std::uint64_t number) {
  const std::uint64_t begin = span.begin + number * length;
  return {begin, span.end - begin < length ? span.end : begin + length};
}

/// The first few may be one longer than the rest.
OCHRE_HOST_DEVICE inline Span stretch_of(Span piece, std::uint64_t number) {
  const std::uint64_t steps = piece.length() / stretches_in_piece;
  const std::uint64_t longer = piece.length() % stretches_in_piece;
  const std::uint64_t begin = piece.begin + number * steps + (number < longer ? number : longer);
  return {begin, begin + steps + (number < longer ? 1 : 0)};
}

}  // namespace ochre::ifs
