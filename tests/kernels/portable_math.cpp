#include "kernels/portable_math.hpp"

#include <cmath>
#include <numbers>

#include "kernels/random/stream.hpp"
#include "tests/support/catch.hpp"

namespace ochre {

TEST_CASE("portable functions agree with the C library to a few last places") {
  const Stream random = make_stream(1, 0, "test");
  for (std::uint64_t i = 0; i < 2000; ++i) {
    const double u = random.uniform(i);
    const double x = std::exp(1200 * (u - 0.5));
    CHECK_THAT(portable::log(x), WithinRel(std::log(x), 1e-15));
    CHECK_THAT(portable::log(1 + u / 100), WithinRel(std::log(1 + u / 100), 1e-15));
    CHECK_THAT(portable::exp(1200 * (u - 0.5)), WithinRel(x, 1e-15));
    CHECK_THAT(portable::pow(u, 1.7), WithinRel(std::pow(u, 1.7), 1e-14));
    const double degrees = 1440 * (u - 0.5);
    const long double angle = degrees * std::numbers::pi_v<long double> / 180;
    CHECK_THAT(portable::rotation(degrees).cos,
               WithinAbs(static_cast<double>(std::cos(angle)), 5e-16));
    CHECK_THAT(portable::rotation(degrees).sin,
               WithinAbs(static_cast<double>(std::sin(angle)), 5e-16));
  }
}

TEST_CASE("quarter turns are exact") {
  CHECK(portable::rotation(90).cos == 0);
  CHECK(portable::rotation(-90).sin == -1);
  CHECK(portable::rotation(540).cos == -1);
}

}  // namespace ochre
