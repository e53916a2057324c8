// A biased die by Walker's alias method: one 64-bit draw and one look-up for any number of faces.
//
// The high bits of a draw pick one of 2^k columns. A column's entry is a threshold for the whole
// draw, with the column's alias in its low k bits. Probabilities are kept to about 2^(2k - 64).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/random/stream.hpp"

namespace ochre {

namespace scalar {
OCHRE_HOST_DEVICE inline Words if_below(Words a, Words b, Words then, Words otherwise) {
  return a < b ? then : otherwise;
}
#include "kernels/random/alias_choice.inl"
}  // namespace scalar

/// A table whose entries are kept elsewhere, such as on a GPU.
struct AliasView {
  const std::uint64_t* entries;
  int column_shift;
  std::uint64_t alias_mask;

  OCHRE_HOST_DEVICE std::size_t choose(std::uint64_t draw) const {
    const std::uint64_t column = draw >> column_shift;
    return scalar::alias_choice(draw, column, entries[column], alias_mask);
  }
};

class AliasTable {
 public:
  /// `probabilities` are positive and sum to 1.
  explicit AliasTable(std::span<const double> probabilities);

  AliasView view() const { return {entries_.data(), column_shift_, alias_mask()}; }
  std::size_t choose(std::uint64_t draw) const { return view().choose(draw); }

  std::span<const std::uint64_t> entries() const { return entries_; }
  int column_shift() const { return column_shift_; }
  std::uint64_t alias_mask() const { return entries_.size() - 1; }

 private:
  std::vector<std::uint64_t> entries_;
  int column_shift_;
};

}  // namespace ochre
