// Elementary functions with no branch or call, so that loops over them vectorise. They give the
// same bits on every platform, and are good to a few units in the last place of a float or a
// double.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>
#include <type_traits>

namespace ochre::lane {

template <class Real>
using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

template <class Real>
inline constexpr int fraction_bits = std::numeric_limits<Real>::digits - 1;

/// Coefficients are in rising order.
template <class Real, std::size_t terms>
Real polynomial(const std::array<Real, terms>& coefficients, Real x) {
  Real sum = coefficients.back();
#pragma GCC unroll 32
  for (std::size_t n = terms - 1; n > 0; --n) sum = sum * x + coefficients[n - 1];
  return sum;
}

/// The coefficients of a power series, from the first and the ratio of each to the one before.
template <class Real, std::size_t terms, class Ratio>
constexpr std::array<Real, terms> series(double first, Ratio ratio) {
  std::array<Real, terms> coefficients{};
  for (std::size_t n = 0; n < terms; first *= ratio(static_cast<double>(++n)))
    coefficients[n] = static_cast<Real>(first);
  return coefficients;
}

/// Of a positive normal number. Zero gives a finite value, below that of any such.
template <class Real>
Real log(Real x) {
  constexpr auto twice_artanh = series < Real,
                 sizeof(Real) == 4 ? 5
                                   : 11 > (2, [](double n) { return (2 * n - 1) / (2 * n + 1); });
  constexpr auto one = std::bit_cast<Bits<Real>>(Real{1});
  constexpr auto root_half = std::bit_cast<Bits<Real>>(std::numbers::sqrt2_v<Real> / 2);
  const auto bits = std::bit_cast<Bits<Real>>(x);
  const Bits<Real> biased = (bits + (one - root_half)) >> fraction_bits<Real>;
  const auto mantissa = std::bit_cast<Real>(bits + one - (biased << fraction_bits<Real>));
  const int exponent = static_cast<int>(biased) - static_cast<int>(one >> fraction_bits<Real>);
  const Real z = (mantissa - 1) / (mantissa + 1);
  return static_cast<Real>(exponent) * std::numbers::ln2_v<Real> +
         z * polynomial(twice_artanh, z * z);
}

/// Adding this rounds a far smaller number to a whole one, which the sum's low bits then hold.
template <class Real>
inline constexpr Real rounder = Real{3} * (Bits<Real>{1} << (fraction_bits<Real> - 1));

/// The nearest whole number to one far under `rounder`.
template <class Real>
Real nearest(Real x) {
  return x + rounder<Real> - rounder<Real>;
}

/// For results that are normal numbers. The error grows in proportion to x.
template <class Real>
Real exp(Real x) {
  constexpr auto taylor = series < Real,
                 sizeof(Real) == 4 ? 8 : 14 > (1, [](double n) { return 1 / n; });
  const Real doublings = x * std::numbers::log2e_v<Real> + rounder<Real>;
  const Real rest = x - (doublings - rounder<Real>)*std::numbers::ln2_v<Real>;
  return std::bit_cast<Real>(std::bit_cast<Bits<Real>>(polynomial(taylor, rest)) +
                             (std::bit_cast<Bits<Real>>(doublings) << fraction_bits<Real>));
}

template <class Real>
Real pow(Real base, Real exponent) {
  return exp(exponent * log(base));
}

inline constexpr double pi_squared = std::numbers::pi * std::numbers::pi;

/// sin(pi t), for t from -1/2 to 1/2.
template <class Real>
Real sin_pi(Real t) {
  constexpr auto taylor = series < Real,
                 sizeof(Real) == 4 ? 6 : 11 > (std::numbers::pi, [](double n) {
                                           return -pi_squared / (2 * n * (2 * n + 1));
                                         });
  return t * polynomial(taylor, t * t);
}

/// cos(pi t), for t from -1/2 to 1/2.
template <class Real>
Real cos_pi(Real t) {
  constexpr auto taylor = series < Real,
                 sizeof(Real) == 4
                     ? 7
                     : 11 > (1, [](double n) { return -pi_squared / (2 * n * (2 * n - 1)); });
  return polynomial(taylor, t * t);
}

}  // namespace ochre::lane
