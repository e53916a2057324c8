#include "kernels/terrain/fourier.hpp"

#include <cmath>

#include "kernels/fft/fft.hpp"
#include "kernels/lane_math.hpp"
#include "kernels/terrain/synthesis.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::terrain {
namespace {

Size padded(Size size, double padding) {
  const auto period = [&](int side) {
    return padding == 1 || side == 1
               ? side
               : quick_fft_length(static_cast<int>(std::ceil(side * padding)));
  };
  return {period(size.columns), period(size.rows)};
}

/// How many terms of a whole period the wavenumber k stands for.
int copies(std::ptrdiff_t k, int period) { return k == 0 || 2 * k == period ? 1 : 2; }

/// A difference multiplies the variance of a wave by (2 sin(pi f h))² at each order.
double mean_square(std::span<const double> variances, int period, int lag, int order) {
  const double cycles = static_cast<double>(lag) / period;
  const auto term = [=, twice = static_cast<float>(order - 1)](std::ptrdiff_t k) {
    const double phase = static_cast<int>(k) * cycles;

    const float chord = 2 * lane::sin_pi(static_cast<float>(phase - lane::nearest(phase)));
    return variances[k] * (chord * chord) * (twice * chord * chord + (1 - twice));
  };
  const double sum = vectorized([=] { return lane_sum(std::ssize(variances), term); });
  return 2 * sum - (2 - copies(period / 2, period)) * term(period / 2);
}

}  // namespace

Fourier::Fourier(Size size, double hurst, Filter filter, double padding)
    : size_(size),
      torus_(padded(size, padding)),
      spectrum_(hurst, size.rows == 1 ? 1 : 2, filter) {}

double Fourier::memory(Size size, double padding, int threads) {
  const Size torus = padded(size, padding);
  return size.rows == 1 ? gaussian_profile_memory(torus.columns)
                        : gaussian_surface_memory(torus, size, threads);
}

template <class Real>
void Fourier::variances(int kx, std::span<Real> by_ky) const {
  spectrum_.sample(static_cast<double>(kx) / torus_.columns, torus_.rows,
                   1 / static_cast<double>(torus_.pixels()), by_ky);
}

Buffer<double> Fourier::profile_variances() const {
  auto by_k = scratch<double>(torus_.columns / 2 + 1);
  spectrum_.sample<double>(0, torus_.columns, 1.0 / torus_.columns, by_k);
  return by_k;
}

Heights Fourier::sample(Stream stream) const {
  if (size_.rows > 1) {
    return gaussian_surface(
        torus_, size_, [&](int kx, std::span<float> by_ky) { variances(kx, by_ky); }, stream);
  }
  Profiles profile = gaussian_profile(torus_.columns, profile_variances(), stream);
  profile.size = size_;
  profile.values.resize(size_.columns);
  return profile;
}

std::vector<double> Fourier::expected_variogram(std::span<const Difference> differences) const {
  // Along an axis, all the waves with one wavenumber in that direction act as one.
  Buffer<double> by_kx = size_.rows == 1 ? profile_variances() : Buffer<double>();
  Buffer<double> by_ky(torus_.rows / 2 + 1, 0);
  auto column = scratch<float>(by_ky.size());
  for (int kx = 0; size_.rows > 1 && kx <= torus_.columns / 2; ++kx) {
    variances<float>(kx, column);
    const double sum = vectorized([&, weight = copies(kx, torus_.columns)] {
      for (std::size_t ky = 0; ky < by_ky.size(); ++ky) by_ky[ky] += weight * column[ky];
      return lane_sum(std::ssize(column), [&](std::ptrdiff_t ky) { return column[ky]; });
    });
    by_kx.push_back(2 * sum - column.front() -
                    (2 - copies(torus_.rows / 2, torus_.rows)) * column.back());
  }
  std::vector<double> variogram;
  for (const auto& [right, down, order] : differences) {
    variogram.push_back(down == 0 ? mean_square(by_kx, torus_.columns, right, order)
                                  : mean_square(by_ky, torus_.rows, down, order));
  }
  return variogram;
}

}  // namespace ochre::terrain
