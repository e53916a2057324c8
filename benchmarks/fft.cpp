// Fourier transforms, planned beforehand. Rates are samples a second. A smooth length is the
// baseline for the prime beside it, which takes Bluestein's method.

#include "kernels/fft/fft.hpp"

#include "benchmarks/family.hpp"

namespace ochre::benchmarks {
namespace {

template <class In, class Out>
void transform(benchmark::State& state) {
  const auto length = static_cast<int>(state.range(0));
  const Fft<In, Out> fft(length);
  Buffer<In> samples(length);
  Buffer<In> in(length);
  Buffer<Out> out(length);
  for (int i = 0; i < length; ++i) samples[i] = static_cast<float>(stream.uniform(i));
  repeat(state, length, [&] {
    // A complex input may be overwritten, so each transform takes a fresh copy.
    std::ranges::copy(samples, in.begin());
    fft(in.data(), out.data());
    return out.data();
  });
}

[[maybe_unused]] const bool are_added = [] {
  const Group group{"fft", {"length"}};
  const Cases lengths{{1000}, {1009}, {65'536}, {65'537}};
  group.add("complex", lengths, transform<Complex<float>, Complex<float>>);
  group.add("to_reals", lengths, transform<Complex<float>, float>);
  group.add("from_doubles", lengths, transform<double, Complex<double>>);
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
