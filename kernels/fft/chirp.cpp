#include "kernels/fft/chirp.hpp"

#include <algorithm>
#include <cstdint>

#include "kernels/lane_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre {
namespace {

template <class T>
constexpr bool is_real = std::is_floating_point_v<T>;

/// Sets each `out` to `in` times its factor, or to the real part of that. It conjugates `in` first
/// if asked. Spelt out in parts, since the product of std::complex checks for infinities.
template <bool conjugates, class In, class Real, class Out>
void multiply(const In* in, const Complex<Real>* factors, std::ptrdiff_t count, Out* out) {
  vectorized([count, from = reinterpret_cast<const Real*>(in),
              by = reinterpret_cast<const Real*>(factors), into = reinterpret_cast<Real*>(out)] {
    for (std::ptrdiff_t i = 0; i < count; ++i) {
      const Real x = is_real<In> ? from[i] : from[2 * i];
      const Real y = is_real<In> ? 0 : conjugates ? -from[2 * i + 1] : from[2 * i + 1];
      into[is_real<Out> ? i : 2 * i] = x * by[2 * i] - y * by[2 * i + 1];
      if (!is_real<Out>) into[2 * i + 1] = x * by[2 * i + 1] + y * by[2 * i];
    }
  });
}

}  // namespace

template <class In, class Out>
ChirpTransform<In, Out>::ChirpTransform(int length)
    : length_(length),
      inputs_(is_real<Out> ? length / 2 + 1 : length),
      outputs_(is_real<In> ? length / 2 + 1 : length),
      chirp_(scratch<Complex<Real>>(length)),
      filter_(scratch<Complex<Real>>(quick_fft_length(inputs_ + outputs_ - 1))),
      fft_(static_cast<int>(filter_.size())) {
  for (std::int64_t k = 0; k < length; ++k) {
    // Half the angle, less a quarter turn, is within the range of the series.
    const double half =
        static_cast<double>(k * k % (2 * std::int64_t{length})) / (2.0 * length) - 0.5;
    const Complex<double> root(lane::cos_pi(half), -lane::sin_pi(half));
    chirp_[k] = Complex<Real>(-root * root);
  }
  // The transform back is the conjugate of one forward, so the filter is kept conjugated.
  auto taps = scratch<Complex<Real>>(filter_.size());
  std::ranges::fill(taps, 0);
  const Real scale = 1 / static_cast<Real>(taps.size());
  for (int k = 0; k < outputs_; ++k) taps[k] = scale * std::conj(chirp_[k]);
  for (int k = 1; k < inputs_; ++k) taps[taps.size() - k] = scale * std::conj(chirp_[k]);
  fft_(taps.data(), filter_.data());
  for (Complex<Real>& term : filter_) term = std::conj(term);
}

template <class In, class Out>
void ChirpTransform<In, Out>::operator()(const In* in, Out* out) const {
  auto line = scratch<Complex<Real>>(filter_.size());
  auto terms = scratch<Complex<Real>>(filter_.size());
  // Backward to reals is twice the real part of the conjugates' forward transform, but the terms
  // that are their own conjugates count once.
  multiply<is_real<Out>>(in, chirp_.data(), inputs_, line.data());
  std::fill(line.begin() + inputs_, line.end(), 0);
  if (is_real<Out>) {
    for (int k = 1; 2 * k < length_; ++k) line[k] += line[k];
  }
  fft_(line.data(), terms.data());
  multiply<true>(terms.data(), filter_.data(), std::ssize(line), line.data());
  fft_(line.data(), terms.data());
  multiply<true>(terms.data(), chirp_.data(), outputs_, out);
}

template class ChirpTransform<Complex<float>, Complex<float>>;
template class ChirpTransform<float, Complex<float>>;
template class ChirpTransform<Complex<float>, float>;
template class ChirpTransform<Complex<double>, Complex<double>>;
template class ChirpTransform<double, Complex<double>>;
template class ChirpTransform<Complex<double>, double>;

}  // namespace ochre
