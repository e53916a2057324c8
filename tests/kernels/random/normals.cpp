#include "kernels/random/normals.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/support/catch.hpp"

namespace ochre {

TEST_CASE("normal numbers follow the normal distribution, into its tails") {
  std::vector<float> normals(4'000'000);
  fill_normals(make_stream(GENERATE(1, 2), 0, "test"), normals);
  const auto count = static_cast<double>(normals.size());
  for (const double x : {-4.0, -3.0, -2.0, -1.0, -0.3, 0.0, 0.3, 1.0, 2.0, 3.0, 4.0}) {
    const double share = std::erfc(-x / std::sqrt(2)) / 2;
    const auto below = std::ranges::count_if(normals, [=](float normal) { return normal < x; });
    CHECK_THAT(static_cast<double>(below),
               WithinAbs(count * share, 4 * std::sqrt(count * share * (1 - share))));
  }
}

TEST_CASE("normal numbers are independent of their neighbours, and of a neighbouring branch") {
  const Stream stream = make_stream(1, 0, "test");
  std::vector<float> one(1'000'004);
  std::vector<float> other(one.size());
  fill_normals(stream.branch(0), one);
  fill_normals(stream.branch(1), other);
  const int lag = GENERATE(0, 1, 2, 3);
  const float* partner = lag == 0 ? other.data() : &one[lag];
  double products = 0;
  double of_squares = 0;
  for (int i = 0; i < 1'000'000; ++i) {
    products += one[i] * partner[i];
    of_squares += (one[i] * one[i] - 1) * (partner[i] * partner[i] - 1) / 2;
  }
  CHECK(std::abs(products) < 4000);
  CHECK(std::abs(of_squares) < 4000);
}

TEST_CASE("a longer run of normal numbers starts with a shorter one") {
  std::vector<float> longer(1000);
  std::vector<float> shorter(GENERATE(1, 2, 37, 999));
  fill_normals({5}, longer);
  fill_normals({5}, shorter);
  CHECK(std::equal(shorter.begin(), shorter.end(), longer.begin()));
}

}  // namespace ochre
