#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/convergence/coverage.hpp"
#include "analysis/convergence/hausdorff.hpp"
#include "analysis/convergence/total_variation.hpp"
#include "analysis/prediction/optimize.hpp"
#include "analysis/prediction/self_similar.hpp"
#include "harness/run/runner.hpp"
#include "kernels/ifs/adaptive_cut.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/similarity.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/ifs.hpp"

namespace ochre::analysis {
namespace {

using enum Criterion;

struct Scene {
  Scene(ifs::System chosen, const Grid& view)
      : system(std::move(chosen)),
        grid(view),
        support(ifs::find_support(dynamics_of(system), grid)) {}

  double predicted(Aim aim) const {
    return forecast(dynamics_of(system), grid, &support, aim).iterations;
  }

  double simulated(Aim aim, int orbits) const {
    std::optional<ifs::InvariantMeasure> shares;
    if (aim.criterion == measure) shares = reference_measure(dynamics_of(system), grid, aim.target);
    double sum = 0;
    Stopwatch kernel;
    for (int replicate = 0; replicate < orbits; ++replicate) {
      const ifs::Orbit orbit = orbit_of(system, grid, replicate);
      const Goal goal{aim.target, 10'000'000'000};
      sum +=
          static_cast<double>((shares ? measure_time(orbit, *shares, goal, kernel)
                                      : (aim.criterion == coverage ? cover_time : hausdorff_time)(
                                            orbit, support, goal, kernel))
                                  .iterations);
    }
    return sum / orbits;
  }

  ifs::System system;
  Grid grid;
  ifs::Support support;
};

Scene random_scene(std::uint32_t seed, int side) {
  ifs::System system = ifs::random_system(seed, 4);
  system.weights = ifs::natural_probabilities(system, ifs::usual_floor);
  return {system, fitted_grid(system, {side, side})};
}

}  // namespace

TEST_CASE("the gasket's forecasts are the coupon collector's") {
  const Scene gasket(ifs::built_in("gasket"), {{256, 256}, unit_square});
  CHECK_THAT(gasket.predicted({coverage, 0.95}), WithinRel(6561 * std::log(20), 0.02));
  CHECK_THAT(gasket.predicted({coverage, 1}),
             WithinRel(6561 * (std::log(6561) + std::numbers::egamma), 0.02));
  CHECK_THAT(gasket.predicted({measure, 0.01}),
             WithinRel(6561 / (2 * std::numbers::pi * 1e-4), 0.02));
}

TEST_CASE("a forecast reaches counts that no orbit could") {
  // One pixel has measure 10^-24, and the next lightest are a thousand times heavier.
  const Scene gasket(weighted(ifs::built_in("gasket"), {0.001, 0.4995, 0.4995}),
                     {{256, 256}, unit_square});
  CHECK_THAT(gasket.predicted({coverage, 1}), WithinRel(1e24, 0.03));
}

TEST_CASE("the fern's forecasts are within 10% of independent simulations") {
  Scene fern(ifs::built_in("fern"), fern_grid);
  const auto at = [&](double pixels) {
    return fern.predicted({coverage, pixels / static_cast<double>(fern.support.pixels)});
  };
  CHECK_THAT(at(43559), WithinRel(371e3, 0.1));
  CHECK_THAT(at(45979), WithinRel(626e3, 0.1));
  CHECK_THAT(at(47915), WithinRel(2.16e6, 0.1));
  const double in_parallel = at(45979);
  with_threads(1, [&] { CHECK(at(45979) == in_parallel); });
}

TEST_CASE("forecasts for random systems match simulation under every criterion") {
  const Scene scene = random_scene(GENERATE(range(2001, 2009)), 256);
  for (const Aim aim : {Aim{coverage, 0.9}, Aim{coverage, 0.97}, Aim{measure, 0.05}}) {
    CHECK_THAT(scene.predicted(aim), WithinRel(scene.simulated(aim, 10), 0.1));
  }
  for (const double distance : {1, 4}) {
    CHECK_THAT(scene.predicted({hausdorff, distance}),
               WithinRel(scene.simulated({hausdorff, distance}, 20), 0.5));
  }
}

TEST_CASE("the Hausdorff forecast holds to a factor of 2 at large distances too") {
  const Scene gasket(ifs::built_in("gasket"), {{256, 256}, unit_square});
  const Aim aim{hausdorff, GENERATE(16.0, 64.0, 128.0, 400.0)};
  CHECK_THAT(gasket.predicted(aim), WithinRel(gasket.simulated(aim, 50), 0.5));
}

TEST_CASE("a chain that dwells on its maps gets no forecast") {
  ifs::System sticky = ifs::built_in("gasket");
  sticky.transitions = {{100, 1, 1}, {1, 100, 1}, {1, 1, 100}};
  CHECK(std::isnan(Scene(sticky, {{64, 64}, unit_square}).predicted({measure, 0.05})));
}

TEST_CASE("usage is the slope of the forecast") {
  Scene gasket(weighted(ifs::built_in("gasket"), {0.5, 0.3, 0.2}), {{128, 128}, unit_square});
  const Aim aim{coverage, 0.95};
  const std::vector<double> usage =
      forecast(dynamics_of(gasket.system), gasket.grid, &gasket.support, aim, {.with_usage = true})
          .usage;
  const double slope = 0.2 * (usage[0] + usage[1] + usage[2]) - usage[2];
  gasket.system.weights[2] = 0.2 * std::exp(0.1);
  const double above = gasket.predicted(aim);
  gasket.system.weights[2] = 0.2 * std::exp(-0.1);
  CHECK_THAT(std::log(above / gasket.predicted(aim)) / 0.2, WithinRel(slope, 0.15));
}

TEST_CASE("optimized probabilities beat the best known for the McMullen carpet") {
  Scene carpet(ifs::built_in("mcmullen"), {{1024, 1024}, unit_square});
  carpet.system.weights =
      optimized_probabilities(carpet.system, carpet.grid, carpet.support, {coverage, 1});
  CHECK_THAT(carpet.system.weights[0], WithinAbs(0.29, 0.015));
  CHECK_THAT(carpet.system.weights[1], WithinAbs(0.29, 0.015));
  CHECK(carpet.simulated({coverage, 1}, 300) < 184e3 + 3e3);
}

TEST_CASE(
    "in simulation, optimized probabilities never lose to natural ones, and gain on the whole") {
  const Aim aim = GENERATE(Aim{coverage, 0.95}, Aim{hausdorff, 2}, Aim{measure, 0.1});
  double log_gain = 0;
  for (std::uint32_t seed = 3001; seed < 3007; ++seed) {
    Scene scene = random_scene(seed, 128);
    const int orbits = aim.criterion == hausdorff ? 100 : 10;
    const double natural = scene.simulated(aim, orbits);
    scene.system.weights = optimized_probabilities(scene.system, scene.grid, scene.support, aim);
    const double gain = natural / scene.simulated(aim, orbits);
    CHECK(gain > 0.95);
    log_gain += std::log(gain) / 6;
  }
  CHECK(std::exp(log_gain) > 1.3);
}

TEST_CASE("theory gives dimensions and exponents only where images do not overlap") {
  const auto theory = [](const ifs::System& system) {
    return SelfSimilar::recognise(dynamics_of(system));
  };
  const SelfSimilar gasket = theory(weighted(ifs::built_in("gasket"), {2, 1, 1})).value();
  CHECK_THAT(gasket.dimension(0), WithinRel(std::log2(3), 1e-12));
  CHECK_THAT(gasket.dimension(1), WithinRel(1.5, 1e-12));
  CHECK_THAT(gasket.dimension(2), WithinRel(-std::log2(0.375), 1e-12));
  CHECK_THAT(gasket.exponent({hausdorff, 1}), WithinRel(2, 1e-12));
  CHECK_THAT(gasket.exponent({coverage, 0.5}), WithinRel(5.0 / 3, 1e-12));
  CHECK_THAT(gasket.exponent({measure, 0.05}), WithinRel(2 * std::log2(1 + std::sqrt(0.5)), 1e-12));
  CHECK_THAT(theory(ifs::built_in("koch")).value().dimension(0),
             WithinRel(std::log(4) / std::log(3), 1e-12));

  CHECK_FALSE(theory(ifs::built_in("fern")));
  CHECK_FALSE(theory({{ifs::similarity(0.6, 0, {0, 0}), ifs::similarity(0.6, 0, {1, 1})}}));
  CHECK(theory({{ifs::similarity(0.5, 0, {0, 0}), ifs::similarity(0.5, 0, {1, 1})}}));
}

TEST_CASE("the adaptive cut has as many points as a plain recursion finds") {
  const auto cut = [](const ifs::System& system, const Grid& grid) {
    return ifs::adaptive_cut_points(ifs::Pieces(dynamics_of(system), grid));
  };
  CHECK(cut(ifs::built_in("gasket"), {{1024, 1024}, unit_square}) == 59049);

  const ifs::System uneven{{ifs::similarity(0.7, 0, {0, 0}), ifs::similarity(0.3, 0, {0.7, 0}),
                            ifs::similarity(0.45, 0, {0, 0.55})}};
  const std::function<double(double)> count = [&](double side) {
    return side <= 1 ? 1 : count(0.7 * side) + count(0.3 * side) + count(0.45 * side);
  };
  CHECK_THAT(cut(uneven, {{1000, 1000}, unit_square}), WithinRel(count(1000), 0.03));
}

}  // namespace ochre::analysis
