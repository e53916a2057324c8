// The matrix between the two passes of a two-dimensional transform: written by rows, read by
// columns.
//
// FFTW's estimated plans for columns are slow. Gathering a few at a time into contiguous lines
// halves the time of the whole, and lets each pass do its other work while the line is in cache.
#pragma once

#include <algorithm>

#include "kernels/grid.hpp"
#include "kernels/parallel.hpp"

namespace ochre {

template <class T>
class Crosswise {
 public:
  explicit Crosswise(Size size)
      : size_(size), values_(scratch<T>(size.rows * padded(size.columns))) {}

  /// While `count` columns are read.
  static double memory(Size size, int count, int threads) {
    const double lines = static_cast<double>(readers(count, threads)) * block;
    return sizeof(T) * (size.rows * static_cast<double>(padded(size.columns)) +
                        lines * static_cast<double>(padded(size.rows)));
  }
  /// The most that read at once.
  static int readers(int count, int threads) { return std::min(threads, count / block + 1); }

  /// Aligned for an Fft.
  T* row(int index) { return &values_[index * padded(size_.columns)]; }

  /// Hands each of the first `count` columns to a reader, as (index, T* values). `make_reader` is
  /// called for each run of columns, so that a reader can own its working space.
  template <class MakeReader>
  void read_columns(int count, const MakeReader& make_reader) {
    const std::size_t stride = padded(size_.rows);
    in_parallel((count + block - 1) / block, block * stride, [&](int first, int end) {
      auto read = make_reader();
      auto lines = scratch<T>(block * stride);
      for (int left = first * block; left < end * block; left += block) {
        gather(left, lines.data(), stride);
        for (int i = 0; i < std::min(block, count - left); ++i) read(left + i, &lines[i * stride]);
      }
    });
  }

 private:
  static constexpr int block = 16;
  static constexpr int in_cache_line = 64 / sizeof(T);

  /// Whole blocks and a cache line more: rows a power of two apart would evict one another.
  static std::size_t padded(std::size_t length) {
    return (length + block - 1) / block * block + in_cache_line;
  }

  void gather(int left, T* __restrict lines, std::size_t stride) {
    constexpr int ahead = 24;
    const std::size_t step = padded(size_.columns);
    const int rows = size_.rows;
    const T* from = &values_[left];
    for (int index = 0; index < rows; ++index, from += step) {
      if (index + ahead < rows) {
        for (int i = 0; i < block; i += in_cache_line) __builtin_prefetch(from + ahead * step + i);
      }
      for (int i = 0; i < block; ++i)
        __builtin_memcpy(&lines[i * stride + index], from + i, sizeof(T));
    }
  }

  Size size_;
  Buffer<T> values_;
};

}  // namespace ochre
