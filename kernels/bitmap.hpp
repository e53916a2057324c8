// One bit for each pixel, so that a large mask stays in cache and is read 64 pixels at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/grid.hpp"

namespace ochre {

/// Row 0 is at the top. Column c is bit c % 64 of word c / 64, and bits past the last column are 0.
class Bitmap {
 public:
  using Word = std::uint64_t;
  static constexpr int word_bits = 64;

  /// All clear.
  explicit Bitmap(Size size)
      : size_(size),
        row_words_((size.columns + word_bits - 1) / word_bits),
        words_(row_words_ * size.rows) {}

  /// Set where a value is below 0, which NaN and -0 are not.
  static Bitmap where_negative(const Raster<float>& values);

  Size size() const { return size_; }
  std::span<Word> row(int row) { return {&words_[row * row_words_], row_words_}; }
  std::span<const Word> row(int row) const { return {&words_[row * row_words_], row_words_}; }

  bool operator()(int row, int column) const {
    return (this->row(row)[column / word_bits] >> (column % word_bits) & 1) != 0;
  }
  void set(int row, int column) {
    this->row(row)[column / word_bits] |= Word{1} << (column % word_bits);
  }

  std::size_t count() const;
  /// 1 where set, and 0 elsewhere.
  Raster<std::uint8_t> bytes() const;
  bool operator==(const Bitmap&) const = default;

 private:
  Size size_;
  std::size_t row_words_;
  std::vector<Word> words_;
};

}  // namespace ochre
