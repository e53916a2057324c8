#include "kernels/fft/fft.hpp"

#include <map>
#include <mutex>

#include <fftw3.h>

#include "kernels/fft/chirp.hpp"

namespace ochre {
namespace {

// A plan serves any arrays that start where its own did, modulo 16 bytes.
static_assert(__STDCPP_DEFAULT_NEW_ALIGNMENT__ % 16 == 0);

/// Plans of each kind are kept for reuse until their tables add up to this many bytes.
constexpr double most_kept = 32 << 20;

/// FFTW can run plans on many threads, but can make and destroy them on only one.
std::recursive_mutex planner;

bool has_large_factor(int length) {
  for (const int prime : {2, 3, 5, 7, 11, 13, 17, 19}) {
    while (length % prime == 0) length /= prime;
  }
  return length > 1;
}

template <class Real>
Real* raw(Real* values) {
  return values;
}
auto* raw(Complex<float>* values) { return reinterpret_cast<fftwf_complex*>(values); }
auto* raw(Complex<double>* values) { return reinterpret_cast<fftw_complex*>(values); }

/// Of FFTW's functions for floats and for doubles, the one for T.
template <class T, class ForFloats, class ForDoubles>
auto pick(ForFloats for_floats, ForDoubles for_doubles) {
  if constexpr (sizeof(std::real(T{})) == sizeof(float)) {
    return for_floats;
  } else {
    return for_doubles;
  }
}

template <class In, class Out>
std::function<void(In*, Out*)> fftw_transform(int length) {
  const auto planned = [&](auto make, auto execute, auto... sign) {
    // Estimating looks only at where the arrays are, so their pages stay untouched.
    Buffer<In> from(length);
    Buffer<Out> to(length);
    auto* made = make(length, raw(from.data()), raw(to.data()), sign..., FFTW_ESTIMATE);
    const std::shared_ptr<std::remove_pointer_t<decltype(made)>> plan(made, [](auto* done) {
      const std::scoped_lock lock(planner);
      pick<In>(fftwf_destroy_plan, fftw_destroy_plan)(done);
    });
    return [plan, execute](In* in, Out* out) { execute(plan.get(), raw(in), raw(out)); };
  };
  if constexpr (std::is_floating_point_v<In>) {
    return planned(pick<In>(fftwf_plan_dft_r2c_1d, fftw_plan_dft_r2c_1d),
                   pick<In>(fftwf_execute_dft_r2c, fftw_execute_dft_r2c));
  } else if constexpr (std::is_floating_point_v<Out>) {
    return planned(pick<In>(fftwf_plan_dft_c2r_1d, fftw_plan_dft_c2r_1d),
                   pick<In>(fftwf_execute_dft_c2r, fftw_execute_dft_c2r));
  } else {
    return planned(pick<In>(fftwf_plan_dft_1d, fftw_plan_dft_1d),
                   pick<In>(fftwf_execute_dft, fftw_execute_dft), FFTW_FORWARD);
  }
}

}  // namespace

template <class In, class Out>
Fft<In, Out>::Fft(int length) {
  const std::scoped_lock lock(planner);
  static std::map<int, std::shared_ptr<const Transform>> plans;
  static double kept = 0;
  if (const auto found = plans.find(length); found != plans.end()) {
    transform_ = found->second;
    return;
  }
  transform_ = has_large_factor(length)
                   ? std::make_shared<const Transform>(ChirpTransform<In, Out>(length))
                   : std::make_shared<const Transform>(fftw_transform<In, Out>(length));
  if (kept + memory(length, 0) > most_kept) {
    plans.clear();
    kept = 0;
  }
  kept += memory(length, 0);
  plans[length] = transform_;
}

template <class In, class Out>
double Fft<In, Out>::memory(int length, int threads) {
  const double line = sizeof(Complex<decltype(std::real(In{}))>) * static_cast<double>(length);
  const double arrays = (std::is_same_v<In, Out> ? 2 : 1) * line;
  if (!has_large_factor(length)) return arrays / 2 + threads * arrays;
  // The convolution is half as long again as a real line or twice a complex one, and then padded.
  const double padded = 1.25 * (line + arrays / 2);
  return line + 2 * padded + threads * (arrays + 2 * padded);
}

template class Fft<Complex<float>, Complex<float>>;
template class Fft<float, Complex<float>>;
template class Fft<Complex<float>, float>;
template class Fft<Complex<double>, Complex<double>>;
template class Fft<double, Complex<double>>;
template class Fft<Complex<double>, double>;

int quick_fft_length(int least) {
  for (int power = 2;; power *= 2) {
    // Estimated plans with a factor of 7 or 9 are slower than the next of these.
    for (const int factor : {8, 10, 12, 15}) {
      if (factor * power >= least) return factor * power;
    }
  }
}

}  // namespace ochre
