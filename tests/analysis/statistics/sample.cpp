#include "analysis/statistics/sample.hpp"

#include <cmath>

#include "tests/support/catch.hpp"

namespace ochre::analysis {

TEST_CASE("a quantile is exact unless a censored value could change it") {
  CHECK(quantile({{4}, {1}, {3}, {2}}, 0.5) == Observation{2.5});
  CHECK(quantile({{9, true}, {1}, {3}}, 0.5) == Observation{3});
  CHECK(quantile({{9, true}, {1}, {3}}, 1) == Observation{9, true});
  CHECK(quantile({{9, true}, {1}}, 0.5) == Observation{5, true});
  CHECK(quantile({{2, true}, {5}, {7}}, 0.5) == Observation{5, true});
  CHECK(std::isnan(quantile({}, 0.5).value));
}

}  // namespace ochre::analysis
