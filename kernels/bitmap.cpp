#include "kernels/bitmap.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre {
namespace {

constexpr auto bytes_of_bits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (int bits = 0; bits < 256; ++bits) {
    for (int i = 0; i < 8; ++i) table[bits][i] = bits >> i & 1;
  }
  return table;
}();

/// Half a word, so that its lanes are as wide as a float's.
std::uint32_t negative_bits(const float* values) {
  std::uint32_t bits = 0;
#pragma GCC unroll 1  // Unrolled, it would no longer be a loop to vectorise.
  for (int i = 0; i < 32; ++i) bits |= static_cast<std::uint32_t>(values[i] < 0) << i;
  return bits;
}

}  // namespace

Bitmap Bitmap::where_negative(const Raster<float>& values) {
  Bitmap bitmap(values.size);
  const int columns = values.size.columns;
  const int whole_words = columns / word_bits;
  in_parallel(values.size.rows, columns, [&](int first, int end) {
    for (int row = first; row < end; ++row) {
      vectorized([=, from = &values(row, 0), words = bitmap.row(row)] {
        for (int i = 0; i < whole_words; ++i) {
          const float* run = from + i * word_bits;
          words[i] = negative_bits(run) | Word{negative_bits(run + 32)} << 32;
        }
      });
      for (int column = whole_words * word_bits; column < columns; ++column) {
        if (values(row, column) < 0) bitmap.set(row, column);
      }
    }
  });
  return bitmap;
}

std::size_t Bitmap::count() const {
  // The wider instruction sets also count a word's bits in one step.
  return vectorized([words = std::span(words_)] {
    std::size_t bits = 0;
    for (const Word word : words) bits += std::popcount(word);
    return bits;
  });
}

Raster<std::uint8_t> Bitmap::bytes() const {
  auto bytes = Raster<std::uint8_t>::unset(size_);
  in_parallel(size_.rows, size_.columns / 8, [&, columns = size_.columns](int first, int end) {
    const int whole_words = columns / word_bits;
    for (int y = first; y < end; ++y) {
      std::uint8_t* into = &bytes(y, 0);
      for (const Word word : row(y).first(whole_words)) {
        for (int bit = 0; bit < word_bits; bit += 8, into += 8)
          std::memcpy(into, bytes_of_bits[word >> bit & 255].data(), 8);
      }
      for (int x = whole_words * word_bits; x < columns; ++x) *into++ = (*this)(y, x) ? 1 : 0;
    }
  });
  return bytes;
}

}  // namespace ochre
