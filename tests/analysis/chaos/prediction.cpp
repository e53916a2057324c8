#include <numbers>

#include "analysis/chaos/drift.hpp"
#include "analysis/chaos/horizon.hpp"
#include "analysis/chaos/long_run.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chaos.hpp"

namespace ochre::analysis {

using dynamics::Model;

TEST_CASE("at r = 3.83 and sigma = 2e-3, the horizons are 32, 55 and 79 steps shared, and 10 not") {
  const auto [offset, known] =
      GENERATE(table<double, double>({{1e-6, 32}, {1e-9, 55}, {1e-12, 79}}));
  const Horizons found = horizons(logistic(3.83, 2e-3), {20'000, offset, 0.1, 200}, {1});
  CHECK_THAT(found.shared.horizon.value, WithinAbs(known, 1));
  CHECK(found.shared.horizon.bound == Bound::exact);
  CHECK(found.independent.horizon.value == 10);
}

TEST_CASE("ar1's errors fall as a^t under shared noise, and level off under independent noise") {
  const Horizons found = horizons(model_of("ar1", 0.01), {20'000, 1e-3, 1, 50}, {1});
  CHECK(found.shared.horizon.bound == Bound::at_least);
  CHECK(found.shared.horizon.value == 50);
  CHECK(found.independent.horizon.bound == Bound::at_least);
  REQUIRE(found.times.size() == 51);
  for (int t = 0; t <= 50; ++t) {
    CHECK_THAT(found.shared.errors[t], WithinRel(1e-3 * std::pow(0.9, t), 1e-9));
    // 0.6745 is the median size of a standard normal number.
    const double deviation = 0.01 * std::sqrt(2 * (1 - std::pow(0.81, t)) / 0.19);
    CHECK_THAT(found.independent.errors[t], WithinRel(0.6745 * deviation, 0.03));
  }
}

TEST_CASE(
    "a flow's horizon is in units of time, and grows by ln 1000 / lambda for 1000 times the "
    "precision") {
  const auto horizon = [](double offset) {
    return horizons(model_of("lorenz"), {1024, offset, 1, 4000}, {1}).shared.horizon.value;
  };
  CHECK_THAT(horizon(1e-9) - horizon(1e-6), WithinRel(std::log(1000) / 0.9056, 0.05));
}

TEST_CASE("an offset that rounding would lose becomes one unit in the last place") {
  Model model = model_of("henon");
  model.scheme.noise.bits = 24;
  const Horizons found = horizons(model, {512, 1e-9, 0.1, 200}, {1});
  // The median |x| is between 1/2 and 1.
  CHECK(found.shared.errors.at(0) == 0x1p-24);
  CHECK(found.shared.horizon.bound == Bound::exact);
  CHECK_THAT(found.shared.horizon.value, WithinRel(std::log(0.1 / 0x1p-24) / 0.41922, 0.1));
}

TEST_CASE("twins whose orbit escapes give no horizon") {
  Model model = model_of("henon");
  model.coefficients[0] = 2;
  CHECK(horizons(model, {64, 1e-9, 0.1, 100}, {1}).pairs == 0);
  CHECK(long_run(model, {0.1, 0.1}, 10'000, 50, {1}).density.empty());
  CHECK(std::isnan(drift(model, 10'000, std::nullopt, {1}).signal_to_noise()));
}

TEST_CASE("the long run at r = 4 is the arcsine law, from either start") {
  const LongRun found = long_run(logistic(4, 0), {0.85}, 4'000'000, 20, {1});
  const auto below = [](double x) { return 2 / std::numbers::pi * std::asin(std::sqrt(x)); };
  for (int bin = 0; bin < 20; ++bin) {
    const double density = 20 * (below((bin + 1) / 20.0) - below(bin / 20.0));
    CHECK_THAT(found.density.at(bin), WithinRel(density, 0.015));
    CHECK_THAT(found.other_density.at(bin), WithinRel(density, 0.015));
  }
  CHECK(found.distance < 0.003);
  CHECK(found.floor > 0);

  const Spread spread(surveys_of(logistic(3.83, 2e-3), 32, 500'000));
  CHECK_THAT(spread.mean, WithinAbs(0.6001, 2e-4));
  CHECK_THAT(spread.deviation, WithinAbs(0.2886, 2e-4));
}

TEST_CASE("without a boundary, the logistic map's histogram reaches outside the unit interval") {
  Model model = logistic(0, 1);
  model.scheme.boundary = dynamics::Boundary::escape;
  const LongRun found = long_run(model, {0.85}, 1'000'000, 50, {1});
  for (int bin = 0; bin < 50; ++bin) {
    const double x = found.centres.at(bin);
    CHECK_THAT(found.density.at(bin),
               WithinAbs(std::exp(-x * x / 2) / std::sqrt(2 * std::numbers::pi), 0.006));
  }
}

TEST_CASE("starts in different basins have distributions a whole unit apart") {
  Model model = model_of("lorenz", 0.01);
  model.coefficients[1] = 5;
  model.start = {3, 3, 4};
  const LongRun found = long_run(model, {-3, -3, 4}, 1'000'000, 100, {1});
  CHECK_THAT(found.distance, WithinAbs(1, 1e-9));
  CHECK(found.floor < 0.01);
}

TEST_CASE("ar1's signal-to-noise ratio is (c / (1 - a))² over its variance") {
  Model model = model_of("ar1", GENERATE(0.001, 10.0));
  CHECK(std::isnan(drift(model, 10'000, std::nullopt, {1}).signal_to_noise()));
  model.coefficients[1] = 0.2;
  CHECK_THAT(drift(model, 2'000'000, std::nullopt, {1}).signal_to_noise(),
             WithinAbs(10 * std::log10(4 * 0.19 / (model.sigma * model.sigma)), 0.05));
}

TEST_CASE("the gasket drifts by sigma sqrt(2 / (1 - 1/4)), and not at all without noise") {
  const auto gasket =
      std::make_shared<ifs::Dynamics>(ifs::built_in("gasket"), std::vector(3, 1 / 3.0));
  const Grid grid{{64, 64}, {-0.51, 1.49, -0.51, 1.49}};
  const Raster<std::uint8_t> attractor = ifs::find_support(*gasket, grid).mask;
  const auto drift_at = [&](double sigma) {
    Model model = model_of("ifs", sigma);
    model.scheme.ifs = gasket;
    CHECK_THAT(spectrum_of(model, 3200)[0].value, WithinAbs(-std::numbers::ln2, 1e-12));
    return drift(model, 320'000, grid, {1});
  };
  const Drift still = drift_at(0);
  CHECK(still.error == 0);
  CHECK(still.picture_distance() == 0);
  CHECK(still.strays(attractor) == 0);
  CHECK_THAT(std::sqrt(drift_at(0.01).error), WithinRel(0.01 * std::sqrt(8.0 / 3), 0.005));
  const Drift lost = drift_at(100);
  CHECK(lost.strays(attractor) > 0.999);
  CHECK_THAT(lost.picture_distance(), WithinAbs(1, 0.001));
}

}  // namespace ochre::analysis
