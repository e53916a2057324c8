#include "kernels/random/alias_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ochre {

AliasTable::AliasTable(std::span<const double> probabilities)
    : entries_(std::bit_ceil(std::max<std::size_t>(probabilities.size(), 2))),
      column_shift_(64 - std::countr_zero(entries_.size())) {
  const auto fill = [&](std::uint64_t column, double own_share, std::uint64_t alias) {
    const auto threshold = static_cast<std::uint64_t>(std::ldexp(own_share, column_shift_));
    entries_[column] = column << column_shift_ | (threshold & ~alias_mask()) | alias;
  };

  std::vector<double> load(entries_.size());  // In columns; the padding has none.
  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (std::size_t face = 0; face < load.size(); ++face) {
    if (face < probabilities.size()) {
      load[face] = probabilities[face] * static_cast<double>(load.size());
      fill(face, 0, face);  // Stays so if the face fills its column exactly.
    }
    (load[face] < 1 ? light : heavy).push_back(face);
  }
  while (!light.empty() && !heavy.empty()) {
    const std::size_t taker = light.back();
    const std::size_t giver = heavy.back();
    light.pop_back();
    fill(taker, load[taker], giver);
    load[giver] -= 1 - load[taker];
    if (load[giver] < 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
}

}  // namespace ochre
