#include <numeric>

#include "analysis/figures/density_stack.hpp"
#include "analysis/figures/signed_scale.hpp"
#include "analysis/figures/ticks.hpp"
#include "tests/support/catch.hpp"

namespace ochre::analysis {
namespace {

using Numbers = std::vector<double>;

void check_ticks(const std::vector<Tick>& ticks, const std::vector<Tick>& expected) {
  REQUIRE(ticks.size() == expected.size());
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    CHECK(ticks[i].label == expected[i].label);
    CHECK_THAT(ticks[i].position, WithinAbs(expected[i].position, 1e-9));
  }
}

SignedScale scale_of(const Numbers& values) {
  Figure figure{.name = "map", .traces = {{"row"}}};
  for (const double value : values) figure.traces[0].marks.push_back({0, {value}});
  return SignedScale(figure);
}

}  // namespace

TEST_CASE("round ticks fall between the cells of a linear or a logarithmic scale") {
  Numbers linear;
  Numbers logarithmic;
  for (int i = 0; i < 256; ++i) {
    linear.push_back(3 + i / 255.0);
    logarithmic.push_back(std::pow(10, -4 + 3 * i / 255.0));
  }
  check_ticks(round_ticks_among(linear),
              {{"3", 0}, {"3.2", 51}, {"3.4", 102}, {"3.6", 153}, {"3.8", 204}, {"4", 255}});
  check_ticks(round_ticks_among(logarithmic),
              {{"0.0001", 0}, {"0.001", 85}, {"0.01", 170}, {"0.1", 255}});
  logarithmic.insert(logarithmic.begin(), 0);
  check_ticks(round_ticks_among(logarithmic),
              {{"0", 0}, {"0.001", 86}, {"0.01", 171}, {"0.1", 256}});
}

TEST_CASE("zero stands apart from a logarithmic scale, but not from an even one") {
  CHECK(suits_log_axis_after_zero({0, 2e-4, 5e-4, 1e-3, 2e-3}));
  CHECK(suits_log_axis_after_zero({0, 1e-6, 1e-2}));
  CHECK(!suits_log_axis_after_zero({0, 1, 2, 3, 4}));
  CHECK(!suits_log_axis_after_zero({1, 10, 100}));
}

TEST_CASE("each side of a signed scale has its own reach, which an extreme does not set") {
  const SignedScale scale = scale_of({-36, -1, -0.5, -0.25, 0, 0.35, 0.5, 0.7, NAN, -HUGE_VAL});
  CHECK((scale.reach.low == -1 && scale.reach.high == 0.7 && scale.is_exceeded));
  CHECK(scale.shade(0) == 0);
  CHECK(scale.shade(0.35) == 0.5);
  CHECK(scale.shade(-0.5) == -0.5);
  CHECK(scale.shade(-36) == -1);
  CHECK(scale.shade(-HUGE_VAL) == -1);
  CHECK(std::isnan(scale.shade(NAN)));
  check_ticks(scale.ticks(), {{"0", 0}, {"-1", -1}, {"-0.5", -0.5}, {"0.5", 0.5 / 0.7}});

  const SignedScale positive = scale_of({2, 3});
  CHECK((positive.reach.low == -3 && positive.reach.high == 3 && !positive.is_exceeded));
  CHECK(scale_of({0}).shade(0) == 0);
}

TEST_CASE("stacking shares mass out by overlap") {
  const Histogram wide{{1, 3}, {0.125, 0.375}};
  const Histogram shifted{{1, 2}, {0.5, 0.5}};
  const DensityStack stack = stacked({{wide}, {shifted}, {wide, shifted}, {}}, 100);
  CHECK((stack.range.low == 0 && stack.range.high == 4));
  CHECK(stack.columns == std::vector<Numbers>{{0.125, 0.125, 0.375, 0.375},
                                              {0.25, 0.5, 0.25, 0},
                                              {0.1875, 0.3125, 0.3125, 0.1875},
                                              {}});
  const DensityStack coarse = stacked({{wide}, {shifted}}, 3);
  for (const Numbers& column : coarse.columns)
    CHECK_THAT(std::reduce(column.begin(), column.end()) * coarse.bin_width(), WithinRel(1, 1e-12));
}

TEST_CASE("a histogram of no width is a unit mass") {
  const Histogram point{{2.5, 2.5}, {0, 0}};
  CHECK(stacked({{point}, {{{1, 3}, {0.25, 0.25}}}}, 4).columns.at(0) == Numbers{0, 0, 1, 0});
  const DensityStack alone = stacked({{point}}, 5);
  CHECK_THAT(alone.columns.at(0).at(2) * alone.bin_width(), WithinRel(1, 1e-12));
  CHECK(stacked({{}, {}}, 4).columns.empty());
}

}  // namespace ochre::analysis
