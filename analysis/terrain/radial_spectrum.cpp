#include "analysis/terrain/radial_spectrum.hpp"

#include <numbers>

#include "analysis/statistics/likelihood.hpp"
#include "kernels/fft/crosswise.hpp"
#include "kernels/fft/fft.hpp"
#include "kernels/lane_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

/// The mean square of Hann's window, and how many of its terms are worth one independent one.
constexpr double window_power = 3.0 / 8;
constexpr double window_redundancy = 35.0 / 18;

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

struct Ring {
  double power = 0;
  double squared_frequency = 0;
  double terms = 0;
};

class Rings {
 public:
  explicit Rings(int side) {
    for (int k = 2; k <= side / 2; k += k < 32 ? 1 : k / 16) edges_.push_back((k - 0.5) / side);
    edges_.push_back(0.5 + 0.5 / side);
  }

  std::size_t size() const { return edges_.size() - 1; }

  /// Adds terms at the frequencies (across, k / period), each of which stands for `copies`.
  template <class Real>
  void add(std::span<const Real> powers, double across, int period, double copies,
           Ring* rings) const {
    const auto first_past = [&](double edge) {
      const double along = std::sqrt(std::max(edge * edge - across * across, 0.0));
      return std::min(std::ceil(along * period), static_cast<double>(powers.size()));
    };
    const auto squares_below = [](double k) { return (k - 1) * k * (2 * k - 1) / 6; };
    double first = first_past(edges_[0]);
    for (std::size_t i = 0; i < size(); ++i) {
      const double end = first_past(edges_[i + 1]);
      if (end == first) continue;
      // Wavenumber 0, and that at the limit, have no negative twin.
      const double singles = (first == 0) + (2 * (end - 1) == period);
      const double count = 2 * (end - first) - singles;
      const Real* from = &powers[static_cast<std::size_t>(first)];
      rings[i].power +=
          copies * lane_sum(static_cast<int>(end - first), [=](auto k) { return from[k]; });
      rings[i].terms += copies * count;
      rings[i].squared_frequency +=
          copies * (count * across * across - (2 * (end - 1) == period) / 4.0 +
                    2 * (squares_below(end) - squares_below(first)) / period / period);
      first = end;
    }
  }

 private:
  std::vector<double> edges_;
};

template <class Real>
Real power_of(const Complex<Real>* terms, std::size_t k) {
  const auto* parts = reinterpret_cast<const Real*>(terms);
  return parts[2 * k] * parts[2 * k] + parts[2 * k + 1] * parts[2 * k + 1];
}

/// A row of rings for each profile.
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
    rings.add<double>({line.data(), terms.size()}, 0, length, 1, &sums(row, 0));
  }
  return sums;
}

/// A row of rings for each wavenumber along x.
Raster<Ring> ring_sums(const terrain::Surface& surface, const Rings& rings) {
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
                   window_x, window_y[y], line.data());
      along_x(line.data(), by_row.row(y));
    }
  });

  Raster<Ring> sums({static_cast<int>(rings.size()), kx_count});
  const Fft<Complex<float>, Complex<float>> along_y(rows);
  by_row.read_columns(kx_count, [&] {
    return [&, terms = scratch<Complex<float>>(rows), folded = Buffer<float>(rows / 2 + 1)](
               int kx, Complex<float>* column) mutable {
      along_y(column, terms.data());
      vectorized([=, &rings, from = terms.data(), powers = std::span(folded), into = &sums(kx, 0)] {
        for (std::size_t k = 0; k < powers.size(); ++k) powers[k] = power_of(from, k);
        for (int k = 1; 2 * k < rows; ++k) powers[k] += power_of(from, rows - k);
        rings.add<float>(powers, static_cast<double>(kx) / columns, rows,
                         2 * kx % columns == 0 ? 1 : 2, into);
      });
    };
  });
  return sums;
}

}  // namespace

template <class Real>
RadialSpectrum::RadialSpectrum(const Raster<Real>& heights)
    : dimensions(terrain::dimensions_of<Real>), side(shorter_side(heights.size, dimensions)) {
  const Rings rings(side);
  if (rings.size() == 0) return;
  const Raster<Ring> sums = ring_sums(heights, rings);
  const double samples = dimensions == 1 ? side : static_cast<double>(heights.size.pixels());
  for (int i = 0; i < sums.size.columns; ++i) {
    Ring ring;
    for (int row = 0; row < sums.size.rows; ++row) {
      ring.power += sums(row, i).power;
      ring.squared_frequency += sums(row, i).squared_frequency;
      ring.terms += sums(row, i).terms;
    }
    frequencies.push_back(std::sqrt(ring.squared_frequency / ring.terms));
    densities.push_back(ring.power / ring.terms / (samples * std::pow(window_power, dimensions)));
    terms.push_back(ring.terms);
  }
}

template RadialSpectrum::RadialSpectrum(const terrain::Surface&);
template RadialSpectrum::RadialSpectrum(const terrain::Profiles&);

double RadialSpectrum::memory(Size size, int dimensions, int threads) {
  const auto [columns, rows] = size;
  if (dimensions == 1) return 8.0 * columns + Fft<double, Complex<double>>::memory(columns);
  using Matrix = Crosswise<Complex<float>>;
  const int kx_count = columns / 2 + 1;
  const auto rings = static_cast<double>(Rings(shorter_side(size, 2)).size());
  return Matrix::memory({kx_count, rows}, kx_count, threads) + sizeof(Ring) * rings * kx_count +
         Fft<float, Complex<float>>::memory(columns, std::min(threads, rows)) +
         Fft<Complex<float>, Complex<float>>::memory(rows, Matrix::readers(kx_count, threads));
}

HurstFit RadialSpectrum::fit(std::optional<WholeRange> wavenumbers) const {
  if (!wavenumbers) wavenumbers = {6, std::min(static_cast<int>(2 * std::sqrt(side)), side / 8)};
  std::vector<double> fitted;
  std::vector<double> powers;
  std::vector<double> freedom;
  for (std::size_t i = 0; i < frequencies.size(); ++i) {
    if (!wavenumbers->contains(std::round(frequencies[i] * side))) continue;
    fitted.push_back(frequencies[i]);
    powers.push_back(densities[i]);
    freedom.push_back(terms[i] / std::pow(window_redundancy, dimensions));
  }
  if (fitted.size() < 3) return {};
  const auto power_law = [&](double hurst) {
    PowerModel model;
    for (const double frequency : fitted) {
      model.powers.push_back(std::pow(frequency, -2 * hurst - dimensions));
      model.derivatives.push_back(-2 * std::log(frequency) * model.powers.back());
    }
    return model;
  };
  const Estimate hurst = fit_powers(powers, freedom, power_law, -2, 3);
  if (std::isnan(hurst.value)) return {};
  return {hurst, 1 / fitted.back(), 1 / fitted.front()};
}

}  // namespace ochre::analysis
