#include "analysis/terrain/periodogram.hpp"

#include "kernels/fft/crosswise.hpp"
#include "kernels/fft/fft.hpp"
#include "kernels/lane_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

/// In doubles, or its rounding would bury the high frequencies of a long, smooth profile.
template <class Real>
Buffer<Real> hann_window(int length) {
  auto window = scratch<Real>(length);
  vectorized([=, values = window.data()] {
    for (int i = 0; i < length; ++i) {
      const double root = lane::cos_pi((i + 0.5) / length - 0.5);
      values[i] = static_cast<Real>(root * root);
    }
  });
  return window;
}

/// Sets `line` to a row of heights, less `level` and a slope from its start, times a window.
template <class Real>
void taper(const Real* heights, Real level, Real slope, std::span<const Real> window, Real factor,
           Real* line) {
  vectorized([=, end = static_cast<int>(window.size())] {
    for (int x = 0; x < end; ++x)
      line[x] = (heights[x] - level - slope * static_cast<Real>(x)) * window[x] * factor;
  });
}

/// Adds terms at the frequencies (across, k / period), each of which stands for `copies`.
template <class Real>
void add(const Rings& rings, std::span<const Real> powers, double across, int period, double copies,
         Ring* sums) {
  const auto squares_below = [](double k) { return (k - 1) * k * (2 * k - 1) / 6; };
  double first = rings.start(0, across, period);
  for (std::size_t i = 0; i < rings.size(); ++i) {
    const double end = rings.start(i + 1, across, period);
    if (end == first) continue;
    // Wavenumber 0, and that at the limit, have no negative twin.
    const double singles = (first == 0) + (2 * (end - 1) == period);
    const double count = 2 * (end - first) - singles;
    const Real* from = &powers[static_cast<std::size_t>(first)];
    sums[i].power +=
        copies * lane_sum(static_cast<int>(end - first), [=](auto k) { return from[k]; });
    sums[i].terms += copies * count;
    sums[i].squared_frequency +=
        copies * (count * across * across - (2 * (end - 1) == period) / 4.0 +
                  2 * (squares_below(end) - squares_below(first)) / period / period);
    first = end;
  }
}

template <class Real>
Real power_of(const Complex<Real>* terms, std::size_t k) {
  const auto* parts = reinterpret_cast<const Real*>(terms);
  return parts[2 * k] * parts[2 * k] + parts[2 * k + 1] * parts[2 * k + 1];
}

}  // namespace

Rings::Rings(double side, double limit) {
  for (int k = 2; k <= side * limit; k += k < 32 ? 1 : k / 16) edges_.push_back((k - 0.5) / side);
  edges_.push_back(limit + 0.5 / side);
}

Raster<Ring> ring_sums(const terrain::Profiles& profiles, const Rings& rings) {
  const auto [length, rows] = profiles.size;
  const Buffer<double> window = hann_window<double>(length);
  const Fft<double, Complex<double>> fft(length);
  auto line = scratch<double>(length);
  auto terms = scratch<Complex<double>>(length / 2 + 1);
  Raster<Ring> sums({static_cast<int>(rings.size()), rows});
  for (int row = 0; row < rows; ++row) {
    const double* heights = &profiles(row, 0);
    taper<double>(heights, heights[0], (heights[length - 1] - heights[0]) / (length - 1), window, 1,
                  line.data());
    fft(line.data(), terms.data());
    for (std::size_t k = 0; k < terms.size(); ++k)
      line[k] = (2 * k % length == 0 ? 1 : 2) * power_of(terms.data(), k);
    add<double>(rings, {line.data(), terms.size()}, 0, length, 1, &sums(row, 0));
  }
  return sums;
}

Raster<Ring> ring_sums(const terrain::Surface& surface, const Rings& rings,
                       const SurfaceOptions& options) {
  const int columns = surface.size.columns;
  const int rows = surface.size.rows;
  const auto slope_x = static_cast<float>(
      lane_sum(rows, [&](int y) { return surface(y, columns - 1) - surface(y, 0); }) / rows /
      (columns - 1));
  const double slope_y =
      lane_sum(columns, [&](int x) { return surface(rows - 1, x) - surface(0, x); }) / columns /
      (rows - 1);

  const int kx_count = columns / 2 + 1;
  Crosswise<Complex<float>> by_row({kx_count, rows});
  const Buffer<float> window_x = hann_window<float>(columns);
  const Buffer<float> window_y = hann_window<float>(rows);
  const Fft<float, Complex<float>> along_x(columns);
  in_parallel(rows, 2 * columns, [&](int first, int end) {
    auto line = scratch<float>(columns);
    for (int y = first; y < end; ++y) {
      taper<float>(&surface(y, 0), static_cast<float>(surface(0, 0) + slope_y * y), slope_x,
                   window_x, window_y[y] * options.gain, line.data());
      along_x(line.data(), by_row.row(y));
    }
  });

  Raster<Ring> sums({static_cast<int>(rings.size()), kx_count});
  const Fft<Complex<float>, Complex<float>> along_y(rows);
  by_row.read_columns(kx_count, [&] {
    return [&, terms = scratch<Complex<float>>(rows), line = Buffer<float>(rows)](
               int kx, Complex<float>* column) mutable {
      along_y(column, terms.data());
      vectorized([=, from = terms.data(), powers = line.data()] {
        for (int k = 0; k < rows; ++k) powers[k] = power_of(from, k);
      });
      if (options.read_column) options.read_column(kx, line);
      vectorized([=, &rings, powers = std::span(line), into = &sums(kx, 0),
                  across = static_cast<double>(kx) / columns * options.aspect] {
        for (int k = 1; k < (rows + 1) / 2; ++k) powers[k] += powers[rows - k];
        add<float>(rings, powers.first(rows / 2 + 1), across, rows, column_copies(kx, columns),
                   into);
      });
    };
  });
  return sums;
}

double ring_sums_memory(Size size, int dimensions, int threads) {
  const auto [columns, rows] = size;
  if (dimensions == 1) return 8.0 * columns + Fft<double, Complex<double>>::memory(columns);
  using Matrix = Crosswise<Complex<float>>;
  const int kx_count = columns / 2 + 1;
  const auto rings = static_cast<double>(Rings(std::min(columns, rows)).size());
  return Matrix::memory({kx_count, rows}, kx_count, threads) + sizeof(Ring) * rings * kx_count +
         Fft<float, Complex<float>>::memory(columns, std::min(threads, rows)) +
         Fft<Complex<float>, Complex<float>>::memory(rows, Matrix::readers(kx_count, threads));
}

std::vector<Ring> ring_totals(const Raster<Ring>& sums) {
  std::vector<Ring> totals(sums.size.columns);
  for (int row = 0; row < sums.size.rows; ++row) {
    for (int i = 0; i < sums.size.columns; ++i) {
      totals[i].power += sums(row, i).power;
      totals[i].squared_frequency += sums(row, i).squared_frequency;
      totals[i].terms += sums(row, i).terms;
    }
  }
  return totals;
}

}  // namespace ochre::analysis
