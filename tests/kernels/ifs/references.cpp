#include <bit>
#include <cmath>

#include "harness/run/runner.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/contraction.hpp"
#include "kernels/ifs/hit_counter.hpp"
#include "kernels/ifs/invariant_measure.hpp"
#include "kernels/ifs/similarity.hpp"
#include "kernels/ifs/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/ifs.hpp"

namespace ochre::ifs {
namespace {

std::size_t exact_pixels(const std::string& name, const Grid& grid) {
  const Support support = find_support(dynamics_of(built_in(name)), grid);
  CHECK(support.doubtful == 0);
  return support.pixels;
}

/// Points of an orbit that are outside the support or the window.
std::uint64_t strays(const System& system, const Grid& grid) {
  std::uint64_t count = 2'000'000;
  const Raster<std::uint64_t> hits = count_hits(orbit_of(system, grid), count);
  const Support support = find_support(dynamics_of(system), grid);
  for (std::size_t i = 0; i < hits.values.size(); ++i)
    count -= hits.values[i] * support.mask.values[i];
  return count;
}

double total_variation(const Raster<double>& p, const Raster<double>& q) {
  double sum = 0;
  for (std::size_t i = 0; i < p.values.size(); ++i) sum += std::abs(p.values[i] - q.values[i]);
  return sum / 2;
}

}  // namespace

TEST_CASE("the supports of tilings have their closed-form sizes") {
  CHECK(exact_pixels("gasket", {{64, 64}, unit_square}) == 729);
  CHECK(exact_pixels("gasket", {{256, 256}, unit_square}) == 6561);
  CHECK(exact_pixels("gasket", {{256, 256}, {-1, 1, -1, 1}}) == 2187);
  CHECK(exact_pixels("gasket", {{64, 64}, {0.5, 0.5 + 0x1p-20, 0, 0x1p-20}}) == 729);
  CHECK(exact_pixels("carpet", {{243, 243}, unit_square}) == 32768);
  CHECK(exact_pixels("vicsek", {{81, 81}, unit_square}) == 625);
  CHECK(exact_pixels("mcmullen", {{1024, 1024}, unit_square}) == 7776);
  CHECK(exact_pixels("mcmullen", fitted_grid(built_in("mcmullen"), {1024, 1024})) == 7776);
  CHECK(exact_pixels("square", {{37, 5}, unit_square}) == 185);
}

TEST_CASE("the fern's support is within 0.5% above the 48398 pixels that a grid search finds") {
  const std::size_t pixels = exact_pixels("fern", fern_grid);
  CHECK(pixels >= 48398);
  CHECK(static_cast<double>(pixels) <= 48398 * 1.005);
}

TEST_CASE(
    "a segment along a pixel edge lights the pixels above it, and one through corners no others") {
  const std::vector<Affine> level{{0.5, 0, 0, 0.5, 0, 0.25}, {0.5, 0, 0, 0.5, 0.5, 0.25}};
  const Support along = find_support(dynamics_of({level}), {{16, 16}, unit_square});
  CHECK(along.pixels + along.doubtful == 16);
  for (int column = 0; column < 16; ++column) CHECK(along.mask(7, column) == 1);

  const std::vector<Affine> diagonal{{0.5, 0, 0, 0.5, 0, 0}, {0.5, 0, 0, 0.5, 0.5, 0.5}};
  const Support through = find_support(dynamics_of({diagonal}), {{10, 10}, unit_square});
  CHECK(through.pixels + through.doubtful == 10);
}

TEST_CASE("an orbit stays in the support and comes to fill it") {
  const std::uint32_t seed = GENERATE(range(100, 130));
  System system = random_system(seed, 2 + static_cast<int>(seed % 3), {.contraction = {0.3, 0.5}});
  system.maps[0].b *= 0.5;  // Not a similarity.
  if (seed % 4 == 0) system.maps[1].a = system.maps[1].b = 0;
  system.weights.assign(system.maps.size(), 1);
  Grid grid = fitted_grid(system, {40, 30});
  if (seed % 5 == 0) grid.window.xmax -= grid.window.width() / 3;

  const Support support = find_support(dynamics_of(system), grid);
  const Raster<std::uint64_t> hits = count_hits(orbit_of(system, grid), 30'000'000);
  CAPTURE(seed);
  CHECK(support.doubtful == 0);
  CHECK(std::equal(hits.values.begin(), hits.values.end(), support.mask.values.begin(),
                   [](std::uint64_t count, std::uint8_t in) { return count == 0 || in == 1; }));
  CHECK(hits.nonzero() + 2 >= support.pixels);
}

TEST_CASE("no orbit of a built-in or of a random affine system leaves its support") {
  std::vector<System> systems;
  for (const NamedSystem& entry : catalog()) systems.push_back(entry.system);
  const Stream random = make_stream(1, 0, "test");
  for (std::uint64_t position = 0; systems.size() < 60;) {
    const auto draw = [&] { return 1.6 * random.uniform(position++) - 0.8; };
    System system{{}, {1, 1, 1}};
    for (int map = 0; map < 3; ++map)
      system.maps.push_back({draw(), draw(), draw(), draw(), draw(), draw()});
    if (prove_contraction(system.maps)) systems.push_back(system);
  }
  for (const System& system : systems) {
    const int side = &system - systems.data() < std::ssize(catalog()) ? 512 : 64;
    CAPTURE(&system - systems.data());
    CHECK(strays(system, fitted_grid(system, {side, side})) == 0);
  }
  CHECK(strays(built_in("tree"), {{500, 500}, {-0.25, 0.25, 0, 0.5}}) == 0);
}

TEST_CASE("a line on a pixel edge is in the pixels above it, for the orbit and both references") {
  const int edge = GENERATE(range(0, 100, 7));
  const double ratio = GENERATE(0.1, 0.4);
  const double y = edge / 100.0;
  const System line{
      {{ratio, 0, 0, ratio, 0, (1 - ratio) * y}, {1 - ratio, 0, 0, 1 - ratio, ratio, ratio * y}},
      {ratio, 1 - ratio}};
  const Grid grid{{100, 100}, unit_square};
  Raster<double> truth(grid.size);
  for (int column = 0; column < 100; ++column) truth(99 - edge, column) = 0.01;
  CAPTURE(edge, ratio);

  const Support support = find_support(dynamics_of(line), grid);
  CHECK(support.pixels + support.doubtful == 100);
  CHECK(support.mask(99 - edge, 50) == 1);
  CHECK(strays(line, grid) == 0);
  CHECK(total_variation(invariant_measure(orbit_of(line, grid).dynamics, grid, 0.001, 0.001).shares,
                        truth) < 0.002);
}

TEST_CASE("a point on a pixel corner is in one pixel") {
  const System point{{{0.3, -0.4, 0.4, 0.3, 0.55, 0.15}}, {1}};  // Fixes (0.5, 0.5).
  const Grid grid{{64, 64}, unit_square};
  CHECK(find_support(dynamics_of(point), grid).pixels == 1);
  CHECK(count_hits(orbit_of(point, grid), 1000)(31, 32) == 1000);
  CHECK(invariant_measure(orbit_of(point, grid).dynamics, grid, 0.01, 0.01).shares(31, 32) == 1);
}

TEST_CASE("the measure of an unbounded system with one overwhelming map is found") {
  const Dynamics dynamics({{similarity(1.2, 0, {0, 0}), similarity(0.3, 0, {1, 0.5})}},
                          std::vector{1e-12, 1 - 1e-12});
  CHECK(invariant_measure(dynamics, {{8, 8}, {0, 8, 0, 8}}, 0.01, 0.01).shares(7, 1) > 0.999);
}

TEST_CASE("heavily overlapping maps leave no pixel in doubt, at any thread count") {
  const System system = random_system(1, GENERATE(20, 200));
  const Grid grid = fitted_grid(system, {100, 100});
  const Support support = find_support(dynamics_of(system), grid);
  CHECK(support.doubtful == 0);
  with_threads(1, [&] { CHECK((find_support(dynamics_of(system), grid).mask == support.mask)); });
}

TEST_CASE(
    "pixels that a solid triangle touches only at a corner are out, however its maps overlap") {
  const System triangle{{similarity(0.95, 0, {0, 0}), similarity(0.95, 0, {0.05, 0}),
                         similarity(0.95, 0, {0, 0.05})}};
  const Support support = find_support(dynamics_of(triangle), {{64, 64}, unit_square});
  CHECK(support.pixels == 64 * 65 / 2);
  CHECK(support.doubtful == 0);
}

TEST_CASE("a window that misses the attractor is refused") {
  CHECK_THROWS_WITH(find_support(dynamics_of(built_in("gasket")), {{8, 8}, {0.6, 1, 0.6, 1}}),
                    mentions("none of the attractor"));
}

TEST_CASE("the gasket's measure is the product of the probabilities along each address") {
  const Dynamics dynamics(built_in("gasket"), std::vector{0.5, 0.3, 0.2});
  Raster<double> truth({64, 64});
  for (unsigned up = 0; up < 64; ++up) {
    for (unsigned column = 0; column < 64; ++column) {
      if ((up & column) != 0) continue;
      truth(63 - static_cast<int>(up), static_cast<int>(column)) =
          std::pow(0.5, 6 - std::popcount(up | column)) * std::pow(0.3, std::popcount(column)) *
          std::pow(0.2, std::popcount(up));
    }
  }
  const Grid grid{truth.size, unit_square};
  CHECK(total_variation(invariant_measure(dynamics, grid, 1e-9, 1e-2).shares, truth) < 1e-9);

  // Here each pixel's error is a rare point too many, the case in which the stated error is too
  // low.
  const InvariantMeasure rough = invariant_measure(dynamics, grid, 0.02, 0.02);
  REQUIRE(rough.error > 1e-4);
  CHECK(total_variation(rough.shares, truth) > 0.75 * rough.error);
  CHECK(total_variation(rough.shares, truth) < 2 * rough.error);
}

TEST_CASE("the measure of overlapping maps is right to its stated error") {
  // Three maps x/2 + {0, 1/4, 1/2} with weights 1:2:1 make the sum of two uniform variables.
  const std::vector<Affine> maps{
      {0.5, 0, 0, 0, 0, 0.5}, {0.5, 0, 0, 0, 0.25, 0.5}, {0.5, 0, 0, 0, 0.5, 0.5}};
  const auto below = [](double x) { return x < 0.5 ? 2 * x * x : 1 - 2 * (1 - x) * (1 - x); };
  Raster<double> truth({999, 1});
  for (int i = 0; i < 999; ++i) truth(0, i) = below((i + 1) / 999.0) - below(i / 999.0);
  const InvariantMeasure measure = invariant_measure(Dynamics({maps}, std::vector{0.25, 0.5, 0.25}),
                                                     {truth.size, unit_square}, 0.002, 0.002);
  CHECK(measure.error <= 0.002);
  CHECK_THAT(total_variation(measure.shares, truth), WithinRel(measure.error, 0.25));
}

TEST_CASE("a long orbit approaches the measure, also in a zoom or with no bound") {
  const auto [system, grid] = GENERATE(table<System, Grid>(
      {{built_in("fern"), {{40, 40}, {0, 1.5, 4, 5.5}}},
       {random_system(9, 20), {{30, 30}, {-1, 2, -1, 2}}},
       {System{{similarity(0.4, 20, {0.1, 0}), similarity(1.5, 50, {1, 0})}, {1, 1}},
        {{30, 30}, {-3, 3, -3, 3}}}}));
  const Orbit orbit = orbit_of(system, grid);
  HitCounter counter(orbit);
  counter.advance_to(200'000'000);
  Raster<double> seen = counter.hits().as<double>();
  for (double& share : seen.values) share /= static_cast<double>(counter.inside());
  CHECK(total_variation(invariant_measure(orbit.dynamics, grid, 0.003, 0.003).shares, seen) <
        0.006);
}

}  // namespace ochre::ifs
