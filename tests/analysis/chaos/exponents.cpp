#include <algorithm>
#include <numbers>

#include "analysis/chaos/long_run.hpp"
#include "analysis/chaos/threshold.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chaos.hpp"
#include "tests/support/draws.hpp"

namespace ochre::analysis {
namespace {

using dynamics::Boundary;
using dynamics::Model;

auto count_of(Fate fate, std::span<const OrbitSurvey> surveys) {
  return std::ranges::count(surveys, fate, &OrbitSurvey::fate);
}

}  // namespace

TEST_CASE("the classic systems have their known Lyapunov spectra") {
  // Those of Henon, Lorenz and Rossler are Sprott's. The rest are from independent programs.
  const auto [system, known] = GENERATE(table<std::string, std::vector<double>>({
      {"logistic", {std::numbers::ln2}},
      {"henon", {0.41922, -1.62319}},
      {"lozi", {0.4701, -1.1633}},
      {"ikeda", {0.5076, -0.7183}},
      {"tinkerbell", {0.1900, -0.5209}},
      {"lorenz", {0.9056, 0, -14.5723}},
      {"rossler", {0.0714, 0, -5.3943}},
  }));
  const std::vector<Estimate> found = spectrum_of(model_of(system), 16'000'000);
  CAPTURE(system);
  REQUIRE(found.size() == known.size());
  for (std::size_t i = 0; i < known.size(); ++i)
    CHECK_THAT(found[i].value, WithinAbs(known[i], i == 2 ? 0.01 : 0.002));
  const double dimension =
      known.size() == 1 ? 1 : static_cast<double>(known.size()) - 1 - known[0] / known.back();
  CHECK_THAT(kaplan_yorke(found), WithinAbs(dimension, 0.002));
}

TEST_CASE("a stable point has dimension 0, and a limit cycle 1") {
  CHECK(kaplan_yorke(spectrum_of(logistic(2.8, 0), 100'000)) == 0);
  Model cycle = model_of("rossler");
  cycle.coefficients[2] = 2.5;
  cycle.start = {-3, 0, 0};
  CHECK(kaplan_yorke(spectrum_of(cycle, 1'000'000)) == 1);
  Model uneven = model_of("lorenz");
  uneven.coefficients[1] = 350;
  CHECK(kaplan_yorke(spectrum_of(uneven, 4'000'000)) == 1);
}

TEST_CASE("wide intervals make only one exponent zero in the dimension") {
  const std::vector<Estimate> spectrum{{1, -1, 3}, {-0.1, -2, 2}, {-10, -21, 1}};
  CHECK_THAT(kaplan_yorke(spectrum), WithinAbs(2.1, 1e-12));
}

TEST_CASE("at r = 3.83, noise first lowers the exponent and then makes it positive") {
  const auto [sigma, known] = GENERATE(table<double, double>(
      {{0, -0.370}, {2e-4, -0.396}, {5e-4, -0.313}, {1e-3, 0.088}, {2e-3, 0.288}}));
  CHECK_THAT(spectrum_of(logistic(3.83, sigma), 32'000'000)[0].value, WithinAbs(known, 0.002));
}

TEST_CASE("the exponent's interval covers the truth 95% of the time, with one orbit or many") {
  const int orbits = GENERATE(1, 5, 64);
  const Model model = model_of("henon");
  int covered = 0;
  for (int replicate = 0; replicate < 300; ++replicate) {
    const auto surveys = surveys_of(model, orbits, 20'000 / orbits, replicate);
    covered += lyapunov_spectrum(model.scheme, surveys)[0].excludes(0.41922) ? 0 : 1;
  }
  CHECK(covered >= 275);
  CHECK(covered < 300);
}

TEST_CASE("ar1 has the exponent ln|a| and the variance sigma² / (1 - a²), however loud the noise") {
  Model model = model_of("ar1", GENERATE(1e-9, 1.0, 1e6));
  const double a = model.coefficients[0] = GENERATE(0.9, -0.5);
  const double memory = model.scheme.noise.correlation = GENERATE(0.0, 0.6);
  const auto surveys = surveys_of(model, 32, 100'000);
  CHECK_THAT(lyapunov_spectrum(model.scheme, surveys)[0].value,
             WithinAbs(std::log(std::abs(a)), 1e-12));
  const double variance = (1 + a * memory) / (1 - a * memory) / (1 - a * a);
  CHECK_THAT(Spread(surveys).deviation, WithinRel(model.sigma * std::sqrt(variance), 0.006));
  CHECK(count_of(Fate::lasted, surveys) == 32);
}

TEST_CASE("noise on a coefficient enters the derivative") {
  Model model = model_of("ar1", 1 / std::numbers::sqrt3);
  model.coefficients = {0, 1};
  model.scheme.noise = {.is_uniform = true, .coefficient = 0};
  // The mean of ln|a|, for a uniform between -1 and 1.
  CHECK_THAT(spectrum_of(model, 4'000'000)[0].value, WithinAbs(-1, 0.002));
}

TEST_CASE("a flow's noise gives Ornstein and Uhlenbeck's variance, at any time step") {
  // With rho = 0 and little noise, Lorenz's system is linear: dx = 2 (y - x) dt, dy = -y dt.
  Model model = model_of("lorenz", 1e-3);
  model.coefficients = {2, 0, 1};
  const double dt = model.scheme.time_step = GENERATE(0.1, 0.02);
  const auto surveys = surveys_of(model, 32, static_cast<std::int64_t>(8000 / dt));
  CHECK_THAT(Spread(surveys).deviation, WithinRel(1e-3 * std::sqrt(1.0 / 4 + 1.0 / 3), 0.006));
}

TEST_CASE("no boundary rule makes a tame map chaotic, and each counts what it does") {
  Model model = logistic(2.8, 0.3);
  const auto reflected = surveys_of(model, 32, 100'000);
  CHECK_THAT(lyapunov_spectrum(model.scheme, reflected)[0].value, WithinAbs(-0.052, 0.002));
  CHECK(reflected[0].boundary_hits > 10'000);
  CHECK(Spread(reflected).least >= 0);
  CHECK(Spread(reflected).greatest <= 1);
  model.scheme.boundary = Boundary::clamp;
  CHECK(spectrum_of(model, 100'000)[0].high < -1);
  model.scheme.boundary = Boundary::escape;
  CHECK(count_of(Fate::escaped, surveys_of(model, 32, 1000)) == 32);
  CHECK(spectrum_of(model, 100'000).empty());
}

TEST_CASE("an orbit that escapes gives only its steps on the attractor") {
  const Model model = model_of("henon", 0.008);
  const auto surveys = surveys_of(model, 256, 20'000);
  CHECK(count_of(Fate::escaped, surveys) > 10);
  CHECK(Spread(surveys).least > -1.6);
  CHECK_THAT(lyapunov_spectrum(model.scheme, surveys)[0].value, WithinAbs(0.41, 0.02));
}

TEST_CASE("orbits that rounding traps are counted, and do not bend the exponent") {
  Model model = logistic(4, 0);
  model.scheme.noise.bits = 24;
  model.start = {0.5};
  model.spread = 0.5;
  const auto surveys = surveys_of(model, 1000, 200'000);
  CHECK(count_of(Fate::collapsed, surveys) == 1000);
  // Of such orbits in floats, 17% fall to 0.
  CHECK_THAT(static_cast<double>(std::ranges::count(surveys, 1, &OrbitSurvey::cycle_length)),
             WithinAbs(170, 30));

  // An orbit on 0 has the exponent ln 4.
  model.scheme.transient = 0;
  const auto brief = surveys_of(model, 1000, 2048);
  CHECK(count_of(Fate::collapsed, brief) > 50);
  CHECK_THAT(lyapunov_spectrum(model.scheme, brief)[0].value, WithinAbs(std::numbers::ln2, 0.002));

  model.spread = 0;
  const auto steps = GENERATE(10, 1000);
  CHECK(surveys_of(model, 1, steps)[0].fate == Fate::collapsed);
  CHECK(surveys_of(model, 1, steps)[0].blocks.empty());
}

TEST_CASE("a stable cycle is no collapse, and a zero derivative gives a finite exponent") {
  const OrbitSurvey cycle = surveys_of(logistic(3.83, 0), 1, 10'000)[0];
  CHECK(cycle.fate == Fate::lasted);
  CHECK(cycle.cycle_length > 0);
  CHECK(cycle.cycle_length % 3 == 0);
  CHECK_THAT(spectrum_of(logistic(2, 0), 10'000)[0].value, WithinAbs(-53 * std::numbers::ln2, 1));

  // With b = 0, Henon's map is the logistic map with r (r - 2) = 4 a.
  Model flat = model_of("henon");
  flat.coefficients = {3.9 * 1.9 / 4, 0};
  CHECK_THAT(spectrum_of(flat, 2'000'000)[0].value,
             WithinAbs(spectrum_of(logistic(3.9, 0), 2'000'000)[0].value, 0.002));
}

TEST_CASE("every crossing is found from a coarse sweep, and its interval covers it") {
  const auto truth = [](double sigma) {
    return std::log(sigma / 3e-4) * std::log(0.2 / sigma) / 10;
  };
  std::array<int, 2> covered{};
  for (int replicate = 0; replicate < 300; ++replicate) {
    Draws draws(replicate);
    const auto measure = [&](std::span<const double> sigmas) {
      std::vector<Estimate> found;
      for (const double sigma : sigmas) {
        const double value = truth(sigma) + 0.005 * draws.normal();
        found.push_back({value, value - 0.01, value + 0.01});
      }
      return found;
    };
    std::vector<Probe> sweep{{0, {-5, -5, -5}}};
    for (const double sigma : {0.01, 0.1, 5.0}) sweep.push_back({sigma, measure({&sigma, 1})[0]});
    const std::vector<Crossing> found = crossings(sweep, measure);
    REQUIRE(found.size() == 2);
    REQUIRE(found[0].rises);
    REQUIRE_FALSE(found[1].rises);
    for (const int i : {0, 1}) {
      const double root = i == 0 ? 3e-4 : 0.2;
      REQUIRE_THAT(found[i].sigma.value, WithinRel(root, 0.01));
      covered[i] += found[i].sigma.excludes(root) ? 0 : 1;
    }
  }
  CHECK(covered[0] >= 275);
  CHECK(covered[1] >= 275);
}

}  // namespace ochre::analysis
