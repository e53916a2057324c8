#include "kernels/lane_math.hpp"

#include <cmath>

#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace ochre {
namespace {

template <class Real>
void check_against_the_library() {
  constexpr double unit = std::numeric_limits<Real>::epsilon();
  Draws draws(1);
  for (int i = 0; i < 3000; ++i) {
    const auto power = static_cast<Real>(std::pow(-1, i) * std::pow(80, 2 * draws.uniform() - 1));
    const auto x = static_cast<Real>(std::exp(power));
    const auto t = static_cast<Real>(draws.uniform() - 0.5);
    REQUIRE_THAT(double{lane::log(x)}, WithinRel(std::log(double{x}), 4 * unit));
    REQUIRE_THAT(double{lane::exp(power)},
                 WithinRel(std::exp(double{power}), (3 + std::abs(power)) * unit));
    REQUIRE_THAT(double{lane::sin_pi(t)}, WithinRel(std::sin(std::numbers::pi * t), 4 * unit));
    REQUIRE_THAT(double{lane::cos_pi(t)}, WithinAbs(std::cos(std::numbers::pi * t), 4 * unit));
  }
}

}  // namespace

TEST_CASE("lane functions agree with the C library's, in floats and doubles") {
  check_against_the_library<float>();
  check_against_the_library<double>();
}

}  // namespace ochre
