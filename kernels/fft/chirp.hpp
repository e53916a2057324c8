// Bluestein's transform: with w(k) = exp(-i pi k² / n), term k is w(k) times the convolution of x w
// with 1 / w, which can be padded to a quick length.
//
// For a length with a large prime factor, FFTW's estimated plans are mostly scalar code, and up to
// four times slower than this.
#pragma once

#include "kernels/buffer.hpp"
#include "kernels/fft/fft.hpp"

namespace ochre {

/// The same transforms as Fft's.
template <class In, class Out>
class ChirpTransform {
 public:
  explicit ChirpTransform(int length);

  void operator()(const In* in, Out* out) const;

 private:
  using Real = decltype(std::real(In{}));

  int length_;
  // Only half of a real transform's terms are needed, which shortens the convolution.
  int inputs_;
  int outputs_;
  Buffer<Complex<Real>> chirp_;
  Buffer<Complex<Real>> filter_;
  Fft<Complex<Real>, Complex<Real>> fft_;
};

}  // namespace ochre
