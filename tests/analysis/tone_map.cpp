#include "analysis/tone_map.hpp"

#include <cmath>

#include "tests/support/catch.hpp"

namespace ochre::analysis {

using Levels = Buffer<std::uint8_t>;

TEST_CASE("x16 gives 16 levels a hit and saturates without wrapping") {
  CHECK(tone_map(Buffer<std::uint64_t>{0, 1, 15, 16, 17, std::uint64_t{1} << 60}, Tone::x16) ==
        Levels{0, 16, 240, 255, 255, 255});
}

TEST_CASE("log density spaces ratios evenly, and keeps one hit visible") {
  CHECK(tone_map(Buffer<std::uint64_t>{0, 1, 10, 100, 1000}, Tone::log) ==
        Levels{0, 32, 106, 181, 255});
  CHECK(tone_map(Buffer<std::uint64_t>{0, 7}, Tone::log) == Levels{0, 255});
  CHECK(tone_map(Buffer<std::uint64_t>{0, 0}, Tone::log) == Levels{0, 0});
}

TEST_CASE("the linear tone spans the finite values") {
  CHECK(tone_map(Buffer<double>{-1, 0, 4, NAN}, Tone::linear) == Levels{0, 51, 255, 0});
}

}  // namespace ochre::analysis
