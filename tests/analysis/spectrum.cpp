#include "analysis/hits/spectrum.hpp"

#include <cmath>

#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/hit_counter.hpp"
#include "kernels/ifs/similarity.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/ifs.hpp"

namespace ochre::analysis {
namespace {

std::vector<Moment> spectrum_of(const ifs::System& system, const Grid& grid,
                                std::uint64_t iterations) {
  return multifractal_spectrum(ifs::count_hits(orbit_of(system, grid), iterations));
}

struct Tolerance {
  double dimension;
  double alpha;
  double f;
};

/// For similarities of one ratio r, the sum of p^q r^((1 - q) D) = 1 can be solved for D.
void check_against_theory(const std::vector<Moment>& moments, const ifs::System& system,
                          Tolerance tolerance) {
  const double log_ratio = std::log(std::hypot(system.maps[0].a, system.maps[0].c));
  for (const Moment& at : moments) {
    double sum = 0;
    double logs = 0;
    for (const double p : ifs::given_probabilities(system)) {
      sum += std::pow(p, at.q);
      logs += std::pow(p, at.q) * std::log(p);
    }
    const double tau = std::log(sum) / log_ratio;
    const double alpha = logs / sum / log_ratio;
    CAPTURE(at.q);
    CHECK_THAT(at.dimension.value,
               WithinAbs(at.q == 1 ? alpha : tau / (at.q - 1), tolerance.dimension));
    CHECK_THAT(at.alpha, WithinAbs(alpha, tolerance.alpha));
    CHECK_THAT(at.f, WithinAbs(at.q * alpha - tau, tolerance.f));
  }
}

}  // namespace

TEST_CASE("the spectrum follows theory where boxes do not line up with the attractor") {
  const int side = GENERATE(256, 512, 1000);
  const auto check = [&](const ifs::System& system, const Grid& grid) {
    CAPTURE(side, system.weights, grid.window.xmin);
    const std::vector<Moment> moments = spectrum_of(system, grid, 90'000'000);
    CHECK(moments.size() == 15);
    check_against_theory(moments, system, {0.05, 0.1, 0.15});
  };
  const ifs::System gasket = weighted(ifs::built_in("gasket"), {0.5, 0.3, 0.2});
  check(gasket, {{side, side}, {-0.13, 1.1, -0.07, 1.16}});

  ifs::System turned = gasket;
  for (auto& map : turned.maps) {
    const Point shift = ifs::similarity(1, 25, {0, 0})({map.e, map.f});
    map = ifs::similarity(0.5, 0, shift);
  }
  const ifs::System& koch = ifs::built_in("koch");
  for (const ifs::System& system :
       {turned, koch, weighted(koch, {0.4, 0.15, 0.2, 0.25}), ifs::built_in("carpet")})
    check(system, fitted_grid(system, {side, side}));
}

TEST_CASE("the dragon's spectrum is off by no more than its rough edge explains") {
  const int side = GENERATE(256, 512, 1000);
  const ifs::System dragon =
      weighted(ifs::built_in("dragon"), GENERATE(std::vector{0.5, 0.5}, std::vector{0.6, 0.4}));
  const auto moments = spectrum_of(dragon, fitted_grid(dragon, {side, side}), 90'000'000);
  CAPTURE(side, dragon.weights);
  // With equal weights the edge makes alpha rise with q, which soon ends the run.
  CHECK(moments.size() >= (dragon.weights[0] == 0.5 ? 3 : 15));
  check_against_theory(moments, dragon, {0.25, 0.3, 0.3});
}

TEST_CASE("alpha falls with q and f stays under 2, with no closed form too") {
  const ifs::System system = GENERATE(as<ifs::System>{}, ifs::built_in("fern"),
                                      ifs::built_in("dragon"), ifs::random_system(1, 4));
  const auto moments = spectrum_of(system, fitted_grid(system, {256, 256}), 3'000'000);
  REQUIRE(!moments.empty());
  CHECK(moments.front().q <= -1);
  CHECK(moments.back().q > 1);
  double least = HUGE_VAL;
  for (const Moment& at : moments) {
    CHECK(at.alpha <= least + 0.03);
    CHECK(at.f <= 2);
    least = std::min(least, at.alpha);
  }
}

TEST_CASE("moments that rest on boxes with few hits are left out, until the orbit is longer") {
  const ifs::System lopsided = weighted(ifs::built_in("gasket"), {0.8, 0.15, 0.05});
  double least = 1;
  for (const std::uint64_t iterations : {100'000, 90'000'000}) {
    const auto moments = spectrum_of(lopsided, {{512, 512}, unit_square}, iterations);
    REQUIRE(!moments.empty());
    CHECK(moments.front().q < least);
    least = moments.front().q;
    check_against_theory(moments, lopsided, {0.05, 0.1, 0.15});
  }
  CHECK(least > -2);
}

TEST_CASE("there is no spectrum without hits, or without three sides of box") {
  CHECK(multifractal_spectrum(Raster<std::uint64_t>({64, 64}, 0)).empty());
  CHECK(multifractal_spectrum(Raster<std::uint64_t>({32, 32}, 1000)).empty());
  CHECK(multifractal_spectrum(Raster<std::uint64_t>({512, 8}, 1000)).empty());
  const auto line = multifractal_spectrum(Raster<std::uint64_t>({512, 1}, 1000));
  REQUIRE(!line.empty());
  for (const Moment& at : line) CHECK_THAT(at.dimension.value, WithinAbs(1, 0.05));
}

}  // namespace ochre::analysis
