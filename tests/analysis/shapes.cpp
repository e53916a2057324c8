#include <numbers>
#include <numeric>

#include "analysis/color_map.hpp"
#include "analysis/shapes/coverage.hpp"
#include "analysis/shapes/lines.hpp"
#include "analysis/shapes/shape_picture.hpp"
#include "tests/support/catch.hpp"

namespace ochre::analysis {
namespace {

using std::numbers::pi;

/// x and y are in pixels, from a point near the middle that is on no line of the grid.
template <class Formula>
Raster<float> sampled(int side, const Formula& formula) {
  Raster<float> field({side, side});
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      field(row, column) =
          static_cast<float>(formula(column - side / 2.0 + 0.3, row - side / 2.0 + 0.4));
  }
  return field;
}

Samples view(const Raster<float>& field) { return {field.values, field.size}; }

template <class T>
double total(const Raster<T>& ink) {
  return std::accumulate(ink.values.begin(), ink.values.end(), 0.0);
}

double largest_difference(const Raster<float>& first, const Raster<float>& second, int margin) {
  double largest = 0;
  for (int row = margin; row < first.size.rows - margin; ++row) {
    for (int column = margin; column < first.size.columns - margin; ++column)
      largest = std::max<double>(largest, std::abs(first(row, column) - second(row, column)));
  }
  return largest;
}

/// A formula with the sign of `distance`, by number: itself, tiny, and far from a distance.
double distorted(int how, double distance, double x) {
  return how == 0   ? distance
         : how == 1 ? 1e-20 * distance
                    : std::atan(distance / 4) * std::exp(x / 10);
}

Raster<std::uint8_t> greys(const Raster<float>& field, const Style& style, int side) {
  return std::get<0>(shape_picture(view(field), Numbers::real, style, side).image);
}

Raster<Rgb> colors(const Raster<float>& field, const Style& style) {
  return std::get<1>(shape_picture(view(field), Numbers::real, style, 1000).image);
}

/// The values of x at which a picture of a field that varies with x alone has lines, on white.
std::vector<int> line_places(const Raster<Rgb>& pixels) {
  std::vector<int> places;
  for (int column = 0; column < pixels.size.columns; ++column) {
    if (pixels(0, column)[0] < 200) places.push_back(column);
  }
  return places;
}

}  // namespace

TEST_CASE("coverage of a half-plane or a strip is the area, pixel by pixel") {
  const double angle = GENERATE(0.0, 0.2, pi / 4, 1.1, 2.0);
  const double width = GENERATE(0.1, 0.6, 1.5, 14.0);
  const auto strip = [&](double x, double y) {
    return std::abs(x * std::cos(angle) + y * std::sin(angle)) - width / 2;
  };
  const Raster<float> counted = sampled(20, [&](double x, double y) {
    constexpr int steps = 100;
    int inside = 0;
    for (int i = 0; i < steps; ++i) {
      for (int j = 0; j < steps; ++j)
        inside += strip(x + (i + 0.5) / steps - 0.5, y + (j + 0.5) / steps - 0.5) < 0 ? 1 : 0;
    }
    return inside / double{steps * steps};
  });
  CAPTURE(angle, width);
  // Counting is good to a row of its points at each edge.
  CHECK(largest_difference(coverage_of(view(sampled(20, strip))), counted, 2) < 0.02);
}

TEST_CASE("a disc's fill has its area, and its stroke its circumference times the width") {
  const int how = GENERATE(0, 1, 2);
  const Raster<float> disc =
      sampled(96, [&](double x, double y) { return distorted(how, std::hypot(x, y) - 30, x); });
  CHECK_THAT(total(coverage_of(view(disc))), WithinRel(pi * 30 * 30, 1e-3));
  for (const double width : {0.5, 1.0, 3.0, 20.0})
    CHECK_THAT(total(outline_of(view(disc), width)), WithinRel(2 * pi * 30 * width, 0.02));
  const Raster<float> ring = sampled(96, [](double x, double y) {
    return std::clamp(10.5 - std::abs(std::hypot(x, y) - 30), 0.0, 1.0);
  });
  CHECK(largest_difference(outline_of(view(disc), 20), ring, 0) < 0.05);
}

TEST_CASE("a stroke follows a curve on which the value only touches zero") {
  const Raster<float> circle =
      sampled(96, [](double x, double y) { return std::abs(std::hypot(x, y) - 30); });
  const Raster<float> ring = sampled(96, [](double x, double y) {
    return std::clamp(2 - std::abs(std::hypot(x, y) - 30), 0.0, 1.0);
  });
  CHECK(largest_difference(outline_of(view(circle), 3), ring, 0) < 0.15);
  const Raster<float> point = sampled(32, [](double x, double y) { return std::hypot(x, y); });
  CHECK_THAT(total(outline_of(view(point), 20)), WithinRel(pi * 100, 0.1));
}

TEST_CASE("a jump, a pole or NaN outside a shape draws nothing") {
  const double beyond = GENERATE(1e6, HUGE_VAL, double{NAN});
  const Raster<float> field =
      sampled(32, [&](double x, double y) { return x + y / 3 < 0 ? 2 - x / 100 : beyond; });
  CHECK(total(coverage_of(view(field))) == 0);
  CHECK(total(outline_of(view(field), 3)) == 0);
  CHECK(total(level_lines(view(field), std::array{5.0F, 100.0F}, 3, AtJumps::gap)) == 0);
}

TEST_CASE("a shape that ends at NaN or infinity has its edge midway") {
  const double inside = GENERATE(-3.0, -HUGE_VAL);
  const double outside = GENERATE(HUGE_VAL, double{NAN});
  const Raster<float> half =
      sampled(32, [&](double x, double) { return x < 0 ? inside : outside; });
  CHECK(total(coverage_of(view(half))) == 16 * 32);
  CHECK(total(outline_of(view(half), 3)) == 3 * 32);
}

TEST_CASE("a mask is filled where it is not zero") {
  const Raster<float> mask = sampled(96, [](double x, double y) { return std::hypot(x, y) < 30; });
  const auto ink = [&](Tone tone) {
    const Picture picture = shape_picture(view(mask), Numbers::whole, {tone, "000,fff", 4}, 96);
    return total(std::get<0>(picture.image)) / 255;
  };
  CHECK_THAT(ink(Tone::fill), WithinRel(total(mask), 1e-3));
  // The steps of a mask make its outline a little longer than the circle.
  CHECK_THAT(ink(Tone::stroke), WithinRel(2 * pi * 30 * 4, 0.06));
}

TEST_CASE("a thumbnail's stroke has its width in the thumbnail's pixels") {
  const Raster<float> disc =
      sampled(512, [](double x, double y) { return std::hypot(x, y) - 160; });
  const Raster<std::uint8_t> small = greys(disc, {Tone::stroke, "000,fff", 2}, 64);
  REQUIRE(small.size == Size{64, 64});
  CHECK_THAT(total(small) / 255, WithinRel(2 * pi * 20 * 2, 0.02));
}

TEST_CASE("a hairline, or a hairline gap, shows evenly all along a thumbnail") {
  const double sign = GENERATE(1, -1);
  const Raster<float> hair =
      sampled(512, [&](double x, double y) { return sign * (std::abs(x - y / 7) - 0.5); });
  const Raster<std::uint8_t> small =
      greys(hair, {Tone::fill, sign > 0 ? "000,fff" : "fff,000"}, 32);
  for (int row = 0; row < 32; ++row)
    CHECK_THAT(std::accumulate(&small(row, 0), &small(row, 0) + 32, 0.0), WithinAbs(255 / 4.0, 2));
}

TEST_CASE("contours lie at the levels asked for") {
  Raster<float> ramp({101, 1});
  std::iota(ramp.values.begin(), ramp.values.end(), -20.0F);
  const auto places = [&](const ContourLevels& levels, std::optional<Stretch> range) {
    std::vector<int> found =
        line_places(colors(ramp, {Tone::contours, "fff,fff", 1, levels, range}));
    for (int& place : found) place -= 20;
    return found;
  };
  CHECK(places({.count = 4}, {}) == std::vector{0, 25, 50, 75});
  CHECK(places({.count = 2}, {{10, 30}}) == std::vector{0, 10, 20, 30});
  CHECK(places({.listed = {-7, 33}}, {}) == std::vector{-7, 0, 33});
  CHECK(places({.count = 4, .is_log = true}, {{8, 64}}) == std::vector{0, 8, 16, 32, 64});
}

TEST_CASE("signed colours part at zero, with a scale for each side") {
  Raster<float> ramp({52, 1});
  std::iota(ramp.values.begin(), ramp.values.end(), -10.0F);
  ramp(0, 51) = NAN;
  const Raster<Rgb> pixels = colors(ramp, {Tone::diverging, "0000c8,c8c8c8,c80000", 1});
  CHECK(pixels(0, 0) == Rgb{0, 0, 200});
  CHECK(pixels(0, 5) == Rgb{100, 100, 200});
  CHECK(pixels(0, 10) == Rgb{0, 0, 0});
  CHECK(pixels(0, 30) == Rgb{200, 100, 100});
  CHECK(pixels(0, 51) == Rgb{160, 160, 160});
}

TEST_CASE("a field with nothing in it makes an even picture") {
  const Raster<float> field(GENERATE(Size{1, 1}, Size{5, 3}),
                            GENERATE(0.0F, -1.0F, NAN, HUGE_VALF));
  const Tone tone = GENERATE(Tone::fill, Tone::stroke, Tone::contours, Tone::diverging);
  const Raster<Rgb> pixels = colors(field, {tone, "fire"});
  CHECK(pixels == Raster<Rgb>(field.size, pixels(0, 0)));
}

TEST_CASE("the perceptual and fire maps grow steadily lighter") {
  const ColorMap map(GENERATE("perceptual", "fire"));
  const auto luminance = [](Rgb color) {
    const auto linear = [&](int channel) { return std::pow(color[channel] / 255.0, 2.2); };
    return 0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2);
  };
  for (int step = 0; step < 32; ++step)
    CHECK(luminance(map(step / 32.0)) < luminance(map((step + 1) / 32.0)));
}

TEST_CASE("hex colours are read in both lengths, and nothing else is") {
  const ColorMap map("#f80, 102030");
  CHECK(map(0) == Rgb{0xff, 0x88, 0});
  CHECK(map(1) == Rgb{0x10, 0x20, 0x30});
  for (const char* bad : {"", "fff", "fff,", "fff,12345", "fff,ggg", "fff,-12", "Fire!"})
    CHECK_THROWS_AS(ColorMap(bad), std::invalid_argument);
}

}  // namespace ochre::analysis
