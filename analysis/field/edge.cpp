#include "analysis/field/edge.hpp"

#include "kernels/vectorized.hpp"

namespace ochre::analysis {

Bitmap edge_of(const Bitmap& mask) {
  using Word = Bitmap::Word;
  const auto [columns, rows] = mask.size();
  const Word last_column = Word{1} << ((columns - 1) % Bitmap::word_bits);
  Bitmap edge(mask.size());
  for (int row = 0; row < rows; ++row) {
    // The last row and the last column are their own neighbours.
    vectorized([=, here = mask.row(row), below = mask.row(std::min(row + 1, rows - 1)),
                cells = edge.row(row)] {
      const auto mark = [&](std::size_t i, const auto& right_of) {
        cells[i] = (here[i] ^ right_of(here)) | (here[i] ^ below[i]) | (here[i] ^ right_of(below));
      };
      const std::size_t last = here.size() - 1;
      for (std::size_t i = 0; i < last; ++i)
        mark(i,
             [=](auto words) { return words[i] >> 1 | words[i + 1] << (Bitmap::word_bits - 1); });
      mark(last, [=](auto words) { return words[last] >> 1 | (words[last] & last_column); });
    });
  }
  return edge;
}

}  // namespace ochre::analysis
