#include "analysis/statistics/sample.hpp"

#include <cmath>

#include "tests/support/catch.hpp"

namespace ochre::analysis {

TEST_CASE("a quantile is exact unless a censored value could change it") {
  CHECK(median({{4}, {1}, {3}, {2}}) == Observation{2.5});
  CHECK(median({{9, true}, {1}, {3}}) == Observation{3});
  CHECK(RankedSample({{9, true}, {1}, {3}}).quantile(1) == Observation{9, true});
  CHECK(median({{9, true}, {1}}) == Observation{5, true});
  CHECK(median({{2, true}, {5}, {7}}) == Observation{5, true});
  CHECK(std::isnan(median({}).value));
}

}  // namespace ochre::analysis
