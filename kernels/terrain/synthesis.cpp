#include "kernels/terrain/synthesis.hpp"

#include <cmath>
#include <numbers>

#include "kernels/fft/crosswise.hpp"
#include "kernels/fft/fft.hpp"
#include "kernels/random/normals.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::terrain {
namespace {

/// These terms are their own conjugates, so their real parts must carry all of their variance.
template <class Real>
void make_ends_real(Complex<Real>* terms, int period) {
  const auto make_real = [](Complex<Real>& term) {
    term = std::numbers::sqrt2_v<Real> * term.real();
  };
  make_real(terms[0]);
  if (period % 2 == 0) make_real(terms[period / 2]);
}

/// Scales a period of complex noise. Terms past the middle are the negative wavenumbers.
void shape_noise(std::span<float> noise, std::span<float> variances) {
  vectorized([=] {
    for (float& variance : variances) variance = std::sqrt(variance / 2);
    const auto scale = [&](std::size_t term, float deviation) {
      noise[2 * term] *= deviation;
      noise[2 * term + 1] *= deviation;
    };
    const std::size_t period = noise.size() / 2;
    for (std::size_t k = 0; k < variances.size(); ++k) scale(k, variances[k]);
    for (std::size_t k = variances.size(); k < period; ++k) scale(k, variances[period - k]);
  });
}

}  // namespace

Surface gaussian_surface(Size torus, Size size, const TermVariances& variances, Stream stream) {
  const int kx_count = torus.columns / 2 + 1;
  Crosswise<Complex<float>> by_kx({torus.rows, kx_count});
  const Fft<Complex<float>, Complex<float>> along_y(torus.rows);
  in_parallel(kx_count, 4 * torus.rows, [&](int first, int end) {
    auto by_ky = scratch<float>(torus.rows / 2 + 1);
    auto terms = scratch<Complex<float>>(torus.rows);
    const std::span parts(reinterpret_cast<float*>(terms.data()), 2 * terms.size());
    for (int kx = first; kx < end; ++kx) {
      variances(kx, by_ky);
      fill_normals(stream.branch(kx), parts);
      shape_noise(parts, by_ky);
      along_y(terms.data(), by_kx.row(kx));
    }
  });

  Surface surface = Surface::unset(size);
  const Fft<Complex<float>, float> along_x(torus.columns);
  by_kx.read_columns(size.rows, [&] {
    return [&, line = scratch<float>(torus.columns)](int row, Complex<float>* terms) mutable {
      make_ends_real(terms, torus.columns);
      along_x(terms, line.data());
      std::copy_n(line.data(), size.columns, &surface(row, 0));
    };
  });
  return surface;
}

double gaussian_surface_memory(Size torus, Size size, int threads) {
  using Matrix = Crosswise<Complex<float>>;
  const int kx_count = torus.columns / 2 + 1;
  return 4 * static_cast<double>(size.pixels()) +
         Matrix::memory({torus.rows, kx_count}, size.rows, threads) +
         Fft<Complex<float>, Complex<float>>::memory(torus.rows, std::min(threads, kx_count)) +
         Fft<Complex<float>, float>::memory(torus.columns, Matrix::readers(size.rows, threads));
}

double gaussian_profile_memory(int period) {
  return 8.0 * period + Fft<Complex<double>, double>::memory(period);
}

Profiles gaussian_profile(int period, std::span<const double> variances, Stream stream) {
  auto noise = scratch<float>(2 * variances.size());
  fill_normals(stream, noise);
  auto terms = scratch<Complex<double>>(variances.size());
  for (std::size_t k = 0; k < terms.size(); ++k)
    terms[k] = std::sqrt(variances[k] / 2) * Complex<double>(noise[2 * k], noise[2 * k + 1]);
  make_ends_real(terms.data(), period);
  Profiles profile = Profiles::unset({period, 1});
  Fft<Complex<double>, double>{period}(terms.data(), profile.values.data());
  return profile;
}

}  // namespace ochre::terrain
