#include "kernels/portable_math.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ochre::portable {

double log(double x) {
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  // log m = 2 artanh z, and |z| < 0.172 here.
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int n = 23; n >= 1; n -= 2) series = series * z * z + 1.0 / n;
  return exponent * std::numbers::ln2 + 2 * z * series;
}

double exp(double x) {
  // ln 2 in two parts, the first so short that its product with `doublings` is exact.
  constexpr double ln2_high = 0x1.62e42feep-1;
  constexpr double ln2_low = 0x1.a39ef35793c76p-33;
  x = std::clamp(x, -800.0, 800.0);
  const double doublings = std::round(x / std::numbers::ln2);
  const double rest = x - doublings * ln2_high - doublings * ln2_low;
  double series = 1;
  for (int n = 14; n >= 1; --n) series = 1 + series * rest / n;
  return std::ldexp(series, static_cast<int>(doublings));
}

double pow(double base, double exponent) {
  if (exponent == 0) return 1;
  return base == 0 ? 0 : exp(exponent * log(base));
}

Rotation rotation(double degrees) {
  degrees = std::fmod(degrees, 360);
  const double quarter_turns = std::round(degrees / 90);
  const double angle = (degrees - 90 * quarter_turns) * (std::numbers::pi / 180);
  double cos = 1;
  double sin = 1;
  for (int n = 18; n >= 2; n -= 2) {
    cos = 1 - cos * angle * angle / (n * (n - 1));
    sin = 1 - sin * angle * angle / (n * (n + 1));
  }
  Rotation turned{cos, sin * angle};
  for (int turn = (static_cast<int>(quarter_turns) + 4) % 4; turn > 0; --turn) {
    turned = {-turned.sin, turned.cos};
  }
  return turned;
}

}  // namespace ochre::portable
