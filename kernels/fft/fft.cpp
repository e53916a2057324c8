#include "kernels/fft/fft.hpp"

#include <cstdint>
#include <map>
#include <mutex>

#include <fftw3.h>

#include "kernels/buffer.hpp"

namespace ochre {
namespace {

constexpr unsigned flags = FFTW_ESTIMATE;
/// Plans are kept for reuse until their lengths, and so their tables, add up to this.
constexpr std::int64_t most_kept = 1 << 22;

/// FFTW can run plans on many threads, but can make and destroy them on only one.
std::recursive_mutex planner;

auto* raw(Complex<float>* values) { return reinterpret_cast<fftwf_complex*>(values); }
auto* raw(Complex<double>* values) { return reinterpret_cast<fftw_complex*>(values); }

auto make_plan(int length, Complex<float>* in, Complex<float>* out) {
  return fftwf_plan_dft_1d(length, raw(in), raw(out), FFTW_FORWARD, flags);
}
auto make_plan(int length, float* in, Complex<float>* out) {
  return fftwf_plan_dft_r2c_1d(length, in, raw(out), flags);
}
auto make_plan(int length, Complex<float>* in, float* out) {
  return fftwf_plan_dft_c2r_1d(length, raw(in), out, flags);
}
auto make_plan(int length, double* in, Complex<double>* out) {
  return fftw_plan_dft_r2c_1d(length, in, raw(out), flags);
}
auto make_plan(int length, Complex<double>* in, double* out) {
  return fftw_plan_dft_c2r_1d(length, raw(in), out, flags);
}

void execute(void* plan, Complex<float>* in, Complex<float>* out) {
  fftwf_execute_dft(static_cast<fftwf_plan>(plan), raw(in), raw(out));
}
void execute(void* plan, float* in, Complex<float>* out) {
  fftwf_execute_dft_r2c(static_cast<fftwf_plan>(plan), in, raw(out));
}
void execute(void* plan, Complex<float>* in, float* out) {
  fftwf_execute_dft_c2r(static_cast<fftwf_plan>(plan), raw(in), out);
}
void execute(void* plan, double* in, Complex<double>* out) {
  fftw_execute_dft_r2c(static_cast<fftw_plan>(plan), in, raw(out));
}
void execute(void* plan, Complex<double>* in, double* out) {
  fftw_execute_dft_c2r(static_cast<fftw_plan>(plan), raw(in), out);
}

void destroy(fftwf_plan plan) { fftwf_destroy_plan(plan); }
void destroy(fftw_plan plan) { fftw_destroy_plan(plan); }

}  // namespace

template <class In, class Out>
Fft<In, Out>::Fft(int length) {
  const std::scoped_lock lock(planner);
  static std::map<int, std::shared_ptr<void>> plans;
  static std::int64_t kept = 0;
  if (!plans.contains(length)) {
    if ((kept += length) > most_kept) {
      plans.clear();
      kept = length;
    }
    // Estimating looks only at where the arrays are, so their pages stay untouched.
    Buffer<In> in(length);
    Buffer<Out> out(length);
    plans[length].reset(make_plan(length, in.data(), out.data()), [](auto* plan) {
      const std::scoped_lock destroying(planner);
      destroy(plan);
    });
  }
  plan_ = plans[length];
}

template <class In, class Out>
void Fft<In, Out>::operator()(In* in, Out* out) const {
  execute(plan_.get(), in, out);
}

template class Fft<Complex<float>, Complex<float>>;
template class Fft<float, Complex<float>>;
template class Fft<Complex<float>, float>;
template class Fft<double, Complex<double>>;
template class Fft<Complex<double>, double>;

int quick_fft_length(int least) {
  for (int power = 2;; power *= 2) {
    for (const int factor : {8, 9, 10, 12, 14}) {
      if (factor * power >= least) return factor * power;
    }
  }
}

}  // namespace ochre
