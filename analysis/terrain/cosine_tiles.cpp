#include "analysis/terrain/cosine_tiles.hpp"

#include <cmath>
#include <numbers>
#include <span>

#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

template <class Real>
constexpr int tile_side = terrain::dimensions_of<Real> == 2 ? 32 : 64;

/// Smaller tiles and sets of filters are padded with zeros.
template <int side>
struct alignas(64) Square : std::array<std::array<float, side>, side> {};

/// Sets the first `rows` rows of `result`, and up to three more, to those of left times right.
template <int side>
void multiply(const Square<side>& left, const Square<side>& right, int rows, Square<side>& result) {
  // Eight vectors of sums hide the latency of adding.
  constexpr int together = 128 / side;
  for (int top = 0; top < rows; top += together) {
    std::array<std::array<float, side>, together> sums{};
    for (int k = 0; k < side; ++k) {
#pragma GCC unroll 4
      for (int i = 0; i < together; ++i) {
        const float factor = left[top + i][k];
#pragma GCC unroll 4
        for (int j = 0; j < side; ++j) sums[i][j] += factor * right[k][j];
      }
    }
    std::ranges::copy(sums, &result[top]);
  }
}

int sampled(int length, int stride) { return (length + stride - 1) / stride; }

/// Where tiles start, so that they cover `length` samples with as little overlap as can be.
std::vector<int> tile_starts(int length, int side) {
  const int count = sampled(length, side);
  std::vector<int> starts(count);
  for (std::int64_t i = 1; i < count; ++i)
    starts[i] = static_cast<int>(i * (length - side) / (count - 1));
  return starts;
}

/// The sum of each term's squares over all tiles. The runs of a profile are stacked as a tile's
/// rows.
template <class Real, int side = tile_side<Real>>
Raster<double> summed_powers(const Raster<Real>& heights, int stride, const CosineFilters& along_x,
                             const CosineFilters& along_y, std::span<const std::size_t> origins) {
  constexpr bool is_surface = terrain::dimensions_of<Real> == 2;
  Square<side> on_left{};
  Square<side> on_right{};
  for (int k = 0; k < side; ++k) {
    for (int i = 0; i < side; ++i) {
      if (k < along_y.taps.size.rows && i < along_y.length)
        on_left[k][i] = static_cast<float>(along_y.taps(k, i));
      if (k < along_x.taps.size.rows && i < along_x.length)
        on_right[i][k] = static_cast<float>(along_x.taps(k, i));
    }
  }

  const int in_square = side / along_y.length;
  struct Group {
    Square<side> sums;
    double largest_square;
  };
  const auto add_square = [&](std::span<const std::size_t> tiles, Group& group) {
    Square<side> square{};
    Square<side> terms;
    int rows = 0;
    for (const std::size_t origin : tiles) {
      const Real* corner = &heights.values[origin];
      // The filters do not see a constant, and floats keep more digits without it.
      const Real level = *corner;
      for (int y = 0; y < along_y.length; ++y, ++rows) {
        const Real* from = corner + heights.size.index(y * stride, 0);
        for (int x = 0, end = along_x.length; x < end; ++x)
          square[rows][x] = static_cast<float>(from[x * stride] - level);
      }
    }
    for (const float corner :
         {square[0][along_x.length - 1], square[rows - 1][0], square[rows - 1][along_x.length - 1]})
      group.largest_square = std::max<double>(group.largest_square, corner * corner);
    if constexpr (is_surface) {
      multiply(on_left, square, rows, terms);
      square = terms;
    }
    multiply(square, on_right, rows, terms);
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < side; ++x) group.sums[y][x] += terms[y][x] * terms[y][x];
    }
  };

  const std::size_t step = is_surface ? 1 : in_square;
  const std::size_t in_group = 128 * step;
  std::vector<Group> groups((origins.size() + in_group - 1) / in_group);
  in_parallel(static_cast<int>(groups.size()), 128 * side * side, [&](int first, int end) {
    for (std::size_t i = first * in_group; i < std::min(end * in_group, origins.size());
         i += step) {
      vectorized([&] {
        add_square(origins.subspan(i, std::min(step, origins.size() - i)), groups[i / in_group]);
      });
    }
  });
  Raster<double> sums({along_x.taps.size.rows, along_y.taps.size.rows});
  double rounding = 0;
  for (const Group& group : groups) {
    rounding +=
        1e-9 * group.largest_square * static_cast<double>(std::min(in_group, origins.size()));
    for (int y = 0; y < (is_surface ? sums.size.rows : side); ++y) {
      for (int x = 0; x < sums.size.columns; ++x) sums(is_surface ? y : 0, x) += group.sums[y][x];
    }
  }
  // All that a plane leaves is the rounding of the filters.
  if (std::ranges::max(sums.values) < rounding) std::ranges::fill(sums.values, 0);
  return sums;
}

/// Sums that stay in registers together. Rows of `pairs` are padded to a multiple of it.
constexpr int run_length = 32;

/// The first `rows` rows of the transpose of `left` times `right`, whose rows are padded.
Raster<double> cross_product(const Raster<double>& left, const Raster<double>& right, int rows) {
  auto product = Raster<double>::unset({right.size.columns, rows});
  vectorized([&] {
    for (int i = 0; i < rows; ++i) {
      for (int first = 0; first < right.size.columns; first += run_length) {
        std::array<double, run_length> sums{};
        for (int k = 0; k < left.size.rows; ++k) {
          const double factor = left(k, i);
          const double* run = &right(k, first);
#pragma GCC unroll 4
          for (int j = 0; j < run_length; ++j) sums[j] += factor * run[j];
        }
        std::ranges::copy(sums, &product(i, first));
      }
    }
  });
  return product;
}

/// Those of a whole tile are made once.
template <int side, int trends>
CosineFilters filters_for(int samples) {
  static const CosineFilters whole(side, trends);
  return samples < side ? CosineFilters(samples, trends) : whole;
}

}  // namespace

CosineFilters::CosineFilters(int samples, int trends)
    : length(samples),
      taps({length, length - trends}),
      pairs({sampled(length, run_length) * run_length, length}) {
  std::vector<double> cosines(4 * length);
  for (int i = 0; i < 4 * length; ++i) cosines[i] = std::cos(std::numbers::pi * i / (2 * length));
  const auto centred = [&](std::ptrdiff_t i) {
    return static_cast<double>(i) - (length - 1) / 2.0;
  };
  const double spread = length * (length * length - 1) / 12.0;
  for (int k = 0; k < taps.size.rows; ++k) {
    double* filter = &taps(k, 0);
    for (int i = 0; i < length; ++i) filter[i] = cosines[(k + trends) * (2 * i + 1) % (4 * length)];
    if (trends == 2) {
      const double slope =
          lane_sum(length, [&](auto i) { return filter[i] * centred(i); }) / spread;
      for (int i = 0; i < length; ++i) filter[i] -= slope * centred(i);
    }
    std::vector<double> sums(length);
    vectorized([=, sums = sums.data(), end = length] {
      for (int i = 0; i < end; ++i) {
        for (int lag = 0; i + lag < end; ++lag) sums[lag] += filter[i] * filter[i + lag];
      }
    });
    for (int lag = 0; lag < length; ++lag) pairs(lag, k) = (lag == 0 ? 1 : 2) * sums[lag];
  }
}

template <class Real>
CosineTiles::CosineTiles(const Raster<Real>& heights, int stride)
    // On a surface it is enough to drop the constants: a plane is a function of x plus one of y.
    : along_x_(filters_for<tile_side<Real>, 3 - terrain::dimensions_of<Real>>(
          sampled(heights.size.columns, stride))),
      along_y_(terrain::dimensions_of<Real> == 2
                   ? filters_for<tile_side<Real>, 1>(sampled(heights.size.rows, stride))
                   : CosineFilters(1, 0)) {
  const int row_stride = terrain::dimensions_of<Real> == 2 ? stride : 1;
  const Size samples{sampled(heights.size.columns, stride), sampled(heights.size.rows, row_stride)};
  const std::vector<int> lefts = tile_starts(samples.columns, along_x_.length);
  std::vector<std::size_t> origins;
  for (const int top : tile_starts(samples.rows, along_y_.length)) {
    for (const int left : lefts)
      origins.push_back(heights.size.index(top * row_stride, left * stride));
  }
  for (const double sum : summed_powers(heights, stride, along_x_, along_y_, origins).values)
    powers_.push_back(sum / static_cast<double>(origins.size()));
  tiles_ = static_cast<double>(samples.pixels()) / static_cast<double>(size().pixels());
}

template CosineTiles::CosineTiles(const terrain::Surface&, int);
template CosineTiles::CosineTiles(const terrain::Profiles&, int);

std::vector<double> CosineTiles::expected(const Raster<double>& variogram) const {
  // For taps a that sum to zero, the variance is -1/2 of the sum of a(p) a(q) variogram(p - q).
  const Raster<double> sums =
      cross_product(cross_product(variogram, along_y_.pairs, along_x_.length), along_x_.pairs,
                    along_y_.taps.size.rows);
  const int count = along_x_.taps.size.rows;
  std::vector<double> variances(powers_.size());
  for (int y = 0; y < sums.size.rows; ++y)
    std::transform(&sums(y, 0), &sums(y, 0) + count,
                   &variances[static_cast<std::size_t>(y) * count],
                   [](double sum) { return sum / -2; });
  return variances;
}

}  // namespace ochre::analysis
