// One-dimensional discrete Fourier transforms, by FFTW. None is normalised.
//
// Plans are estimated, never measured: measuring picks other algorithms from run to run, which
// round differently.
#pragma once

#include <complex>
#include <functional>
#include <memory>

namespace ochre {

template <class Real>
using Complex = std::complex<Real>;

/// Forward from reals or between complex numbers, and backward to reals. The complex side of a real
/// transform has length / 2 + 1 terms. Threads may share one. A length with a prime factor over 19
/// takes about four times the time and memory.
template <class In, class Out>
class Fft {
 public:
  explicit Fft(int length);

  /// Its tables, and for each thread the two arrays and any working space.
  static double memory(int length, int threads = 1);

  /// The arrays are distinct, and aligned as a Buffer's start is. It may overwrite a complex `in`.
  void operator()(In* in, Out* out) const { (*transform_)(in, out); }

 private:
  using Transform = std::function<void(In*, Out*)>;

  std::shared_ptr<const Transform> transform_;
};

/// The least length from `least` up that transforms quickly. It is even.
int quick_fft_length(int least);

}  // namespace ochre
