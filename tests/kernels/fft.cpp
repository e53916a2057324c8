#include "kernels/fft/fft.hpp"

#include "kernels/buffer.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace ochre {
namespace {

template <class Real>
void check_against_the_definition(int length) {
  const double tolerance = 30 * std::sqrt(length) * std::numeric_limits<Real>::epsilon();
  Draws draws(length);
  Buffer<Real> reals(length);
  Buffer<Complex<Real>> both(length);
  for (int i = 0; i < length; ++i) {
    reals[i] = static_cast<Real>(draws.normal());
    both[i] = {reals[i], static_cast<Real>(draws.normal())};
  }
  const auto check = [&](const auto& values, const Buffer<Complex<Real>>& terms) {
    for (std::size_t k = 0; k < terms.size(); ++k) {
      Complex<double> sum;
      for (int i = 0; i < length; ++i) {
        sum +=
            Complex<double>(values[i]) *
            std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(i * k % length) / length);
      }
      REQUIRE(std::abs(Complex<double>(terms[k]) - sum) < tolerance);
    }
  };
  Buffer<Complex<Real>> terms(length);
  Fft<Complex<Real>, Complex<Real>>{length}(Buffer<Complex<Real>>(both).data(), terms.data());
  check(both, terms);
  terms.resize(length / 2 + 1);
  Fft<Real, Complex<Real>>{length}(reals.data(), terms.data());
  check(reals, terms);
  Buffer<Real> back(length);
  Fft<Complex<Real>, Real>{length}(terms.data(), back.data());
  for (int i = 0; i < length; ++i)
    REQUIRE(std::abs(back[i] / static_cast<Real>(length) - reals[i]) < tolerance);
}

}  // namespace

TEST_CASE("transforms follow their definition, at smooth and prime lengths") {
  const int length = GENERATE(4, 15, 23, 46, 64, 97, 106, 257, 410);
  CAPTURE(length);
  check_against_the_definition<float>(length);
  check_against_the_definition<double>(length);
}

}  // namespace ochre
