// One-dimensional discrete Fourier transforms, by FFTW. None is normalised.
//
// Plans are estimated, never measured: measuring picks other algorithms from run to run, which
// round differently.
#pragma once

#include <complex>
#include <memory>

namespace ochre {

template <class Real>
using Complex = std::complex<Real>;

/// Forward from reals or between complex numbers, and backward to reals. The complex side of a real
/// transform has length / 2 + 1 terms. Threads may share one.
template <class In, class Out>
class Fft {
 public:
  explicit Fft(int length);

  /// The arrays are distinct, and aligned as a Buffer's start is. It may overwrite a complex `in`.
  void operator()(In* in, Out* out) const;

 private:
  std::shared_ptr<void> plan_;
};

/// The least length from `least` up that transforms quickly. It is even.
int quick_fft_length(int least);

}  // namespace ochre
