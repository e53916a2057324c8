#include "analysis/tone_map.hpp"

#include <cmath>

#include "tests/support/catch.hpp"

namespace ochre::analysis {

using Levels = Buffer<std::uint8_t>;

TEST_CASE("x16 gives 16 levels a hit and saturates without wrapping") {
  CHECK(
      tone_map(Buffer<std::uint64_t>{0, 1, 15, 16, 17, std::uint64_t{1} << 60}, Tone::x16).levels ==
      Levels{0, 16, 240, 255, 255, 255});
}

TEST_CASE("log density spaces ratios evenly, and keeps one hit visible") {
  CHECK(tone_map(Buffer<std::uint64_t>{0, 1, 10, 100, 1000}, Tone::log).levels ==
        Levels{0, 32, 106, 181, 255});
  CHECK(tone_map(Buffer<std::uint64_t>{0, 7}, Tone::log).levels == Levels{0, 255});
  CHECK(tone_map(Buffer<std::uint64_t>{0, 0}, Tone::log).levels == Levels{0, 0});
}

TEST_CASE("the linear tone spans the finite values") {
  CHECK(tone_map(Buffer<double>{-1, 0, 4, NAN}, Tone::linear).levels == Levels{0, 51, 255, 0});
}

TEST_CASE("contrast runs from the 1st percentile to the 99th, whatever lies beyond") {
  Buffer<float> values{1e9, NAN, -1e9};
  for (int i = 1; i <= 99; ++i) values.push_back(static_cast<float>(i));
  const auto [levels, stretch] = tone_map(values, Tone::contrast);
  CHECK(stretch.value().black == 1);
  CHECK(stretch.value().white == 99);
  CHECK(Levels(levels.begin(), levels.begin() + 5) == Levels{255, 0, 0, 0, 3});
}

TEST_CASE("contrast shows a line too thin to move a percentile") {
  Buffer<double> values(1000, 1);
  values[0] = 1.2;
  const Levels levels = tone_map(values, Tone::contrast).levels;
  CHECK(levels[0] == 255);
  CHECK(levels[1] == 0);
}

}  // namespace ochre::analysis
