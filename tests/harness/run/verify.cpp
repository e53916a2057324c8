#include "harness/run/matching.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/hills.hpp"

namespace ochre {

TEST_CASE_METHOD(HillsWorkspace, "verify allows each kind of real its own scale of error") {
  // error is 0.25, so its scale is 1. power[1] is 1 beside a 16. Both fields reach -2.
  results("experiment = 'hills'\nkeep = ['height']");
  const auto verdict = [&](double tolerance, Hills::Errors errors, int status) {
    renew(tolerance).errors = errors;
    const Outcome outcome = ochre({"verify", "out.h5"});
    CHECK(outcome.status == status);
    return outcome.out;
  };
  CHECK_THAT(verdict(1e-3, {}, 0), mentions("all match to the bit"));
  CHECK_THAT(
      verdict(1e-3, {.scalar = 9e-4, .series = 1e-4}, 0),
      mentions(
          "all match within the tolerance of 0.001; the largest relative difference is 0.0009."));
  CHECK_THAT(verdict(1e-3, {.scalar = 11e-4}, 1),
             mentions("(a relative difference of 0.0011, over the tolerance of 0.001)"));
  CHECK_THAT(verdict(1e-3, {.series = 8e-4}, 0), mentions("difference is 0.0008."));
  CHECK_THAT(verdict(1e-3, {.series = 11e-4}, 1), mentions("power[1] is 1 in the file"));
  CHECK_THAT(verdict(1e-3, {.field = 18e-4F}, 0), mentions("difference is 0.0009."));
  CHECK_THAT(verdict(1e-3, {.field = 22e-4F}, 1), mentions("height[2, 0] is 0 in the file"));
  CHECK_THAT(verdict(1e-3, {.summary = 1e-3}, 0), mentions("difference is 0.0005."));
  CHECK_THAT(
      verdict(1e-3, {.summary = 0.5}, 1),
      mentions("the summary differs: in entry 0, map[0, 0] is -2 in the file, but should be -1.5"));
  CHECK_THAT(verdict(0, {.field = 1e-30F}, 1), mentions("should be 1e-30."));
}

TEST_CASE("no tolerance covers a count, a lost value or an infinity") {
  Matcher matcher(0.5);
  const ArrayInfo field{.name = "a", .is_large = true};
  const auto reals = [](double first) { return Array{{2}, Buffer<double>{first, 1}}; };
  CHECK(matcher.compare("a", 100, 101));
  CHECK(matcher.compare("a", Value(), 1.0));
  CHECK(matcher.compare("a", 1.0, HUGE_VAL));
  CHECK(matcher.compare(field, Array{{1}, Buffer<std::uint64_t>{100}},
                        Array{{1}, Buffer<std::uint64_t>{101}}));
  CHECK(matcher.compare(field, reals(NAN), reals(1)));
  CHECK(matcher.compare(field, reals(HUGE_VAL), reals(1)));
  CHECK(matcher.compare(field, std::nullopt, reals(1)));
  CHECK_FALSE(matcher.largest_tolerated());

  CHECK_FALSE(matcher.compare(field, reals(0.0), reals(-0.0)));
  CHECK(matcher.largest_tolerated() == 0.0);
  CHECK(Matcher(0).compare(field, reals(0.0), reals(-0.0)));
}

}  // namespace ochre
