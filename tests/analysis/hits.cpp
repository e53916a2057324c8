#include <cmath>
#include <numeric>

#include "analysis/hits/dimensions.hpp"
#include "analysis/hits/growth.hpp"
#include "analysis/hits/spectrum.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/hit_counter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"
#include "tests/support/ifs.hpp"

namespace ochre::analysis {
namespace {

Raster<std::uint64_t> hits_of(const ifs::System& system, int side, std::uint64_t iterations) {
  return ifs::count_hits(orbit_of(system, fitted_grid(system, {side, side})), iterations);
}

BoxCounts boxes_of(const ifs::System& system, int side, std::uint64_t iterations) {
  const Raster<std::uint64_t> hits = hits_of(system, side, iterations);
  return {hits, CountDistribution(hits.values)};
}

}  // namespace

TEST_CASE("count statistics follow their definitions") {
  Draws draws(GENERATE(1, 2, 3));
  std::vector<std::uint64_t> counts(500);
  for (std::uint64_t& count : counts)
    count = static_cast<std::uint64_t>(std::exp(3 * draws.normal()));
  const CountDistribution found(counts);

  std::erase(counts, 0);
  std::ranges::sort(counts);
  const std::vector<double> hits(counts.begin(), counts.end());
  const double total = std::accumulate(hits.begin(), hits.end(), 0.0);
  double entropy = 0;
  double differences = 0;
  for (const double one : hits) {
    entropy -= one / total * std::log(one / total);
    for (const double other : hits) differences += std::abs(one - other);
  }
  CHECK(found.total() == total);
  CHECK(found.quantile(0) == hits.front());
  CHECK(found.quantile(0.5) == hits[(hits.size() - 1) / 2]);
  CHECK(found.quantile(1) == hits.back());
  CHECK_THAT(found.entropy(), WithinRel(entropy, 1e-12));
  CHECK_THAT(found.gini(),
             WithinRel(differences / (2 * total * static_cast<double>(hits.size())), 1e-12));
  CHECK(found.octaves().at(2) == static_cast<double>(std::ranges::count_if(
                                     hits, [](double one) { return one >= 4 && one < 8; })));
}

TEST_CASE("the estimate of unseen pixels makes up the gasket, and growth follows the counts") {
  const ifs::Orbit orbit = orbit_of(ifs::built_in("gasket"), {{512, 512}, unit_square});
  const CountDistribution found(ifs::count_hits(orbit, 20'000).values);
  CHECK_THAT(found.occupied() + found.unseen(), WithinRel(19683, 0.04));

  const Convergence growth = occupancy_growth(orbit, 20'000);
  CHECK(growth.curve_iterations.back() == 20'000);
  for (std::size_t i = 0; i < growth.curve_values.size(); i += 7) {
    CHECK(growth.curve_values[i] ==
          static_cast<double>(
              ifs::count_hits(orbit, static_cast<std::uint64_t>(growth.curve_iterations[i]))
                  .nonzero()));
  }
}

TEST_CASE("the gasket's dimensions are within 0.02 of theory, with any probabilities") {
  const auto p = GENERATE(std::vector{1 / 3.0, 1 / 3.0, 1 / 3.0}, std::vector{0.5, 0.25, 0.25},
                          std::vector{0.8, 0.15, 0.05});
  const std::uint64_t iterations = GENERATE(100'000, 90'000'000);
  const Raster<std::uint64_t> hits = hits_of(weighted(ifs::built_in("gasket"), p), 512, iterations);
  const BoxCounts boxes(hits, CountDistribution(hits.values));
  const auto sum = [&](auto term) { return term(p[0]) + term(p[1]) + term(p[2]); };
  CAPTURE(p, iterations);
  CHECK_THAT(boxes.dimension(0).estimate.value, WithinAbs(std::log2(3), 0.02));
  CHECK_THAT(boxes.dimension(1).estimate.value,
             WithinAbs(sum([](double x) { return -x * std::log2(x); }), 0.02));
  CHECK_THAT(boxes.dimension(2).estimate.value,
             WithinAbs(-std::log2(sum([](double x) { return x * x; })), 0.02));

  // A short orbit's own frequencies move the third moment, except where they are all equal.
  if (iterations < 1'000'000 && p[0] != p[2]) return;
  const double cubes = sum([](double x) { return x * x * x; });
  const double alpha = sum([](double x) { return -x * x * x * std::log2(x); }) / cubes;
  const std::vector<Moment> moments = multifractal_spectrum(hits);
  const auto third = std::ranges::find(moments, 3, &Moment::q);
  REQUIRE(third != moments.end());
  CHECK_THAT(third->alpha, WithinAbs(alpha, 0.02));
  CHECK_THAT(third->f, WithinAbs(3 * alpha + std::log2(cubes), 0.02));
}

TEST_CASE("boxes line up with a grid of 3^k pixels, and stop at a grid's short side") {
  CHECK_THAT(boxes_of(ifs::built_in("dust"), 243, 1'000'000).dimension(0).estimate.value,
             WithinAbs(std::log(4) / std::log(3), 1e-9));
  const Raster<std::uint64_t> strip({512, 8}, 100);
  CHECK_THAT(BoxCounts(strip, CountDistribution(strip.values)).dimension(0).estimate.value,
             WithinAbs(2, 1e-9));
}

TEST_CASE("a filled square has dimension 2 at any size, and the fit range is stated") {
  const int side = GENERATE(100, 257, 512);
  const Dimension box = boxes_of(ifs::built_in("square"), side, 10'000'000).dimension(0);
  CHECK_THAT(box.estimate.value, WithinAbs(2, 1e-9));
  CHECK(box.finest == 1);
  CHECK(box.coarsest == (side == 100 ? 4 : side == 257 ? 16 : 32));
  CHECK(std::isnan(boxes_of(ifs::built_in("square"), side, 1).dimension(0).estimate.value));
}

}  // namespace ochre::analysis
