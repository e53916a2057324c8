#include "kernels/terrain/exact.hpp"

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "kernels/fft/crosswise.hpp"
#include "kernels/fft/fft.hpp"
#include "kernels/lane_math.hpp"
#include "kernels/random/normals.hpp"
#include "kernels/terrain/synthesis.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::terrain {
namespace {

/// The Fourier transform of an even sequence with all its periodic images, divided by the period.
class CosineTransform {
 public:
  explicit CosineTransform(int period)
      : fft_(period),
        line_(scratch<double>(period)),
        terms_(scratch<Complex<double>>(period / 2 + 1)) {}

  /// `sequence` runs from lag 0, and is no longer than the period. Sets period / 2 + 1 terms.
  template <class Real>
  void operator()(std::span<const double> sequence, Real* transform) {
    std::fill(std::ranges::copy(sequence, line_.begin()).out, line_.end(), 0);
    line_[0] /= 2;
    fft_(line_.data(), terms_.data());
    const double scale = 2 / static_cast<double>(line_.size());
    for (std::size_t k = 0; k < terms_.size(); ++k)
      transform[k] = static_cast<Real>(scale * terms_[k].real());
  }

 private:
  Fft<double, Complex<double>> fft_;
  Buffer<double> line_;
  Buffer<Complex<double>> terms_;
};

/// Both embeddings are proved to have no negative eigenvalue, so one would be a fault of rounding.
template <class Real>
void require_positive(const Buffer<Real>& variances) {
  if (std::ranges::count_if(variances, [](Real variance) { return !(variance >= 0); }) > 0)
    throw std::runtime_error("rounding made an eigenvalue negative; use a hurst further from 1");
}

/// Half the second difference of k^2H, at each lag k up to `last`.
Buffer<double> increment_covariance(int last, double hurst) {
  const double power = 2 * hurst;
  // The difference cancels ever more digits as k grows, and its binomial series does not.
  constexpr int series_from = 8;
  const auto binomials = lane::series<double, 9>(power * (power - 1) / 2, [&](double n) {
    return (power - 2 * n) * (power - 2 * n - 1) / ((2 * n + 1) * (2 * n + 2));
  });
  auto covariance = scratch<double>(last + 1);
  for (int k = 0; k < series_from && k <= last; ++k) {
    covariance[k] =
        (std::pow(k + 1, power) + std::pow(std::abs(k - 1), power)) / 2 - std::pow(k, power);
  }
  vectorized([=, values = covariance.data(), end = last + 1] {
    for (int k = series_from; k < end; ++k) {
      const double lag = k;
      values[k] = lane::pow(lag, power - 2) * lane::polynomial(binomials, 1 / (lag * lag));
    }
  });
  return covariance;
}

/// Stein's covariance, with lags in samples.
struct IntrinsicCovariance {
  IntrinsicCovariance(Size size, double exponent)
      : hurst(exponent),
        diagonal(std::hypot(size.columns - 1, size.rows - 1)),
        range(hurst <= 0.75 ? 1 : 2),
        beta(hurst <= 0.75 ? 0 : 2 * hurst * (1 - hurst) / 9),
        c2(hurst - 2 * beta),
        c0(beta + 1 - c2),
        scale(std::pow(diagonal, 2 * hurst) / 2) {}

  /// It is zero from this lag on.
  int reach() const { return static_cast<int>(std::ceil(range * diagonal)); }
  Size torus(Size size) const {
    return {quick_fft_length(size.columns - 1 + reach()),
            quick_fft_length(size.rows - 1 + reach())};
  }

  /// Sets the values at (0, y), (1, y) and so on while they are not zero, and returns those.
  std::span<const double> row(int y, double* values) const {
    const auto within = [&](double radius) {
      const double squared = std::max(radius * radius - static_cast<double>(y) * y, 0.0);
      return static_cast<int>(std::ceil(std::sqrt(squared)));
    };
    const int inner = within(diagonal);
    const int outer = within(range * diagonal);
    vectorized([=, *this, unit = 1 / (diagonal * diagonal)] {
      const auto squared = [&](double x) { return (x * x + static_cast<double>(y) * y) * unit; };
      for (int x = 0; x < inner; ++x)
        values[x] = scale * (c0 - lane::pow(squared(x), hurst) + c2 * squared(x));
      for (int x = inner; x < outer; ++x) {
        const double r = std::sqrt(squared(x));
        values[x] = scale * beta * (range - r) * (range - r) * (range - r) / r;
      }
    });
    if (y == 0) values[0] = scale * c0;
    return {values, static_cast<std::size_t>(outer)};
  }

  double hurst;
  double diagonal;
  double range;
  double beta;
  double c2;
  double c0;
  double scale;
};

}  // namespace

DaviesHarte::DaviesHarte(int length, double hurst)
    : length_(length),
      hurst_(hurst),
      period_(quick_fft_length(2 * (length - 1))),
      variances_(scratch<double>(period_ / 2 + 1)) {
  Buffer<double> covariance = increment_covariance(period_ / 2, hurst);
  covariance.back() /= 2;  // This lag is its own image.
  CosineTransform{period_}(covariance, variances_.data());
  require_positive(variances_);
}

double DaviesHarte::memory(int length) {
  const int period = quick_fft_length(2 * (length - 1));
  return Fft<double, Complex<double>>::memory(period, 0) + gaussian_profile_memory(period);
}

Heights DaviesHarte::sample(Stream stream) const {
  const Profiles increments = gaussian_profile(period_, variances_, stream);
  Profiles profile = Profiles::unset({length_, 1});
  std::exclusive_scan(&increments(0, 0), &increments(0, length_), &profile(0, 0), 0.0);
  return profile;
}

Stein::Stein(Size size, double hurst)
    : size_(size),
      hurst_(hurst),
      torus_(IntrinsicCovariance(size, hurst).torus(size)),
      variances_(Raster<float>::unset({torus_.rows / 2 + 1, torus_.columns / 2 + 1})) {
  const IntrinsicCovariance covariance(size, hurst);
  const int reach = covariance.reach();
  Crosswise<double> by_y({variances_.size.rows, reach});
  in_parallel(reach, 4 * torus_.columns, [&](int first, int end) {
    CosineTransform along_x(torus_.columns);
    auto values = scratch<double>(reach);
    for (int y = first; y < end; ++y) along_x(covariance.row(y, values.data()), by_y.row(y));
  });
  by_y.read_columns(variances_.size.rows, [&] {
    return [&, along_y = CosineTransform(torus_.rows)](int kx, const double* column) mutable {
      along_y(std::span(column, reach), &variances_(kx, 0));
    };
  });
  require_positive(variances_.values);
}

double Stein::memory(Size size, double hurst, int threads) {
  const Size torus = IntrinsicCovariance(size, hurst).torus(size);
  // The variances are floats, for a quarter of the torus.
  return static_cast<double>(torus.pixels()) + gaussian_surface_memory(torus, size, threads);
}

Heights Stein::sample(Stream stream) const {
  const auto variances = [&](int kx, std::span<float> by_ky) {
    std::copy_n(&variances_(kx, 0), by_ky.size(), by_ky.begin());
  };
  Surface surface = gaussian_surface(torus_, size_, variances, stream.branch(0));

  const IntrinsicCovariance covariance(size_, hurst_);
  const double tilt = std::sqrt(2 * covariance.scale * covariance.c2) / covariance.diagonal;
  std::array<float, 2> slopes{};
  fill_normals(stream.branch(1), slopes);
  const double origin = surface(0, 0);
  in_parallel(size_.rows, size_.columns, [&](int first, int end) {
    for (int y = first; y < end; ++y) {
      vectorized([=, row = &surface(y, 0), columns = size_.columns] {
        for (int x = 0; x < columns; ++x) {
          const double plane = tilt * slopes[0] * x + tilt * slopes[1] * y - origin;
          row[x] = static_cast<float>(row[x] + plane);
        }
      });
    }
  });
  return surface;
}

}  // namespace ochre::terrain
