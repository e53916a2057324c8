#include "analysis/field/symmetry.hpp"

#include <bit>

#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

using Word = Bitmap::Word;

Word reversed(Word word) {
  const auto swap = [&](int shift, Word low) {
    word = (word & low) << shift | (word >> shift & low);
  };
  swap(1, 0x5555555555555555);
  swap(2, 0x3333333333333333);
  swap(4, 0x0f0f0f0f0f0f0f0f);
  return __builtin_bswap64(word);
}

std::size_t shared_left_right(const Bitmap& mask) {
  const int padding = -mask.size().columns & (Bitmap::word_bits - 1);
  std::size_t shared = 0;
  for (int row = 0; row < mask.size().rows; ++row) {
    const std::span<const Word> words = mask.row(row);
    Word carried = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
      // Moved to the end of its last word, a row is mirrored word for word.
      shared +=
          std::popcount(reversed(words[i] << padding | carried) & words[words.size() - 1 - i]);
      carried = padding == 0 ? 0 : words[i] >> (Bitmap::word_bits - padding);
    }
  }
  return shared;
}

std::size_t shared_top_bottom(const Bitmap& mask) {
  const int rows = mask.size().rows;
  std::size_t shared = 0;
  for (int row = 0; row < rows; ++row) {
    const std::span<const Word> words = mask.row(row);
    const std::span<const Word> opposite = mask.row(rows - 1 - row);
    for (std::size_t i = 0; i < words.size(); ++i) shared += std::popcount(words[i] & opposite[i]);
  }
  return shared;
}

}  // namespace

MirrorSymmetry mirror_symmetry(const Bitmap& mask) {
  const std::size_t inside = mask.count();
  if (inside == 0) return {};
  const auto jaccard = [=](std::size_t shared) {
    return static_cast<double>(shared) / static_cast<double>(2 * inside - shared);
  };
  return {jaccard(vectorized([&] { return shared_left_right(mask); })),
          jaccard(vectorized([&] { return shared_top_bottom(mask); }))};
}

}  // namespace ochre::analysis
