#include "kernels/dynamics/swarm.hpp"

#include "kernels/dynamics/tangent_step.hpp"
#include "kernels/instruction_set.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/chaos.hpp"
#include "tests/support/draws.hpp"

namespace ochre::dynamics {
namespace {

template <class Equations>
void check_derivatives(const System& system) {
  constexpr int n = Equations::dimensions;
  CAPTURE(system.name);
  REQUIRE(system.dimensions() == n);
  REQUIRE(system.is_flow() == Equations::is_flow);
  Draws draws(1);
  for (int trial = 0; trial < 50; ++trial) {
    const auto coefficients = array_of<6>([&](int) { return 3 * draws.normal(); });
    const auto from = array_of<n>([&](int) {
      return Dual<n>{draws.normal(), array_of<n>([&](int) { return draws.normal(); })};
    });
    const auto image = [&](int direction, double shift) {
      Jet<n> moved = from;
      for (Dual<n>& x : moved) x.value += shift * x.slopes[direction];
      return stepped<Equations, n>(coefficients, moved, {}, 0.1);
    };
    for (int direction = 0; direction < n; ++direction) {
      for (int i = 0; i < n; ++i) {
        const double difference =
            (image(direction, 1e-6)[i].value - image(direction, -1e-6)[i].value) / 2e-6;
        REQUIRE_THAT(image(0, 0)[i].slopes[direction], WithinAbs(difference, 1e-6));
      }
    }
  }
}

std::vector<double> firsts(const Model& model, int steps) {
  Swarm swarm(model.scheme, model.orbits(1, {1}));
  std::vector<double> xs;
  swarm.follow(steps, [&](std::span<const States> track) {
    for (const States& states : track) xs.push_back(states[0][0]);
  });
  return xs;
}

}  // namespace

TEST_CASE("automatic derivatives match differences, for every system in the catalog") {
  REQUIRE(catalog().size() == std::tuple_size_v<AllEquations>);
  std::size_t next = 0;
  std::apply([&]<class... Equations>(
                 Equations...) { (check_derivatives<Equations>(catalog()[next++]), ...); },
             AllEquations{});
}

TEST_CASE("noise has its stated variance, correlation and distribution") {
  Model model = model_of("ar1", 3);
  model.coefficients = {};  // Each state is then the noise itself.
  model.scheme.noise.is_uniform = GENERATE(false, true);
  const double correlation = model.scheme.noise.correlation = GENERATE(0.0, 0.7);
  const std::vector<double> xs = firsts(model, 400'000);
  std::array<double, 4> sums{};
  for (std::size_t i = 1; i < xs.size(); ++i) {
    const std::array terms{xs[i], xs[i] * xs[i], xs[i] * xs[i - 1], std::pow(xs[i], 4)};
    for (int k = 0; k < 4; ++k) sums[k] += terms[k] / static_cast<double>(xs.size());
  }
  CHECK_THAT(sums[0], WithinAbs(0, 0.04));
  CHECK_THAT(sums[1], WithinRel(9, 0.015));
  CHECK_THAT(sums[2] / sums[1], WithinAbs(correlation, 0.006));
  if (correlation == 0)
    CHECK_THAT(sums[3] / 81, WithinAbs(model.scheme.noise.is_uniform ? 1.8 : 3, 0.05));
}

TEST_CASE("with 24 bits, an orbit is the one that floats give") {
  Model model = logistic(3.9, 0);
  model.scheme.noise.bits = 24;
  const std::vector<double> xs = firsts(model, 5000);
  auto x = static_cast<float>(xs[0]);
  for (const double found : xs) REQUIRE(found == std::exchange(x, 3.9F * x * (1 - x)));
}

TEST_CASE("an orbit has the same bits in any lane, beside any others, on any instruction set") {
  Model model = model_of(GENERATE("logistic", "henon", "ikeda", "lorenz"), 1e-3);
  model.scheme.noise.correlation = GENERATE(0.0, 0.5);
  const std::vector<Orbit> orbits = model.orbits(lanes, {2});
  const auto ending = [&](std::span<const Orbit> some, int lane) {
    Swarm swarm(model.scheme, some);
    swarm.follow(3001, [](auto) {});
    return std::array{swarm.states[0][lane], swarm.growth[0][lane], swarm.growth[1][lane]};
  };
  const auto alone = ending(std::span(orbits).subspan(21, 1), 0);
  for (const std::string& name : instruction_sets()) {
    use_instruction_set(name);
    CHECK(active_instruction_set() == name);
    CHECK(ending(orbits, 21) == alone);
  }
  use_instruction_set(instruction_sets().front());
}

}  // namespace ochre::dynamics
