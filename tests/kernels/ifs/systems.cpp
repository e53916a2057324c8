#include <array>
#include <cmath>
#include <numbers>

#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/dynamics.hpp"
#include "kernels/ifs/probabilities.hpp"
#include "kernels/ifs/similarity.hpp"
#include "tests/support/catch.hpp"

namespace ochre::ifs {

TEST_CASE("a random system is drawn from the numbers that NumPy gives for its seed") {
  const std::array numpy{0.6388847474062153,  0.3376414090127472,  0.08573118867707341,
                         0.6366351473536305,  0.44821627516708384, 0.6764862831797576,
                         0.28787749160071563, 0.5424411039325006,  0.16631532438322794,
                         0.4933538776791483};
  const System system = random_system(271, 2);
  for (std::size_t i = 0; i < 2; ++i) {
    const double* draw = &numpy[5 * i];
    const double ratio = 0.25 + 0.5 * draw[0];
    const double angle = 2 * std::numbers::pi * draw[1];
    const Affine& map = system.maps[i];
    CHECK_THAT(map.a, WithinAbs(ratio * std::cos(angle), 1e-15));
    CHECK_THAT(map.c, WithinAbs(ratio * std::sin(angle), 1e-15));
    CHECK(map == Affine{map.a, -map.c, map.c, map.a, draw[2], draw[3]});
    CHECK_THAT(system.weights[i], WithinAbs(0.1 + draw[4], 1e-15));
  }
}

TEST_CASE("the determinant rule gives the fern's stem the floor and the rest their areas") {
  const std::vector<double> p = determinant_probabilities(built_in("fern"), 0.01);
  const double areas = 0.7241 + 0.1038 + 0.1088;
  CHECK(p[0] == 0.01);
  CHECK(determinant_probabilities(built_in("fern"), 0.3)[0] == 0.3);
  CHECK_THAT(p[1], WithinRel(0.99 * 0.7241 / areas, 1e-12));
  CHECK_THAT(p[2], WithinRel(0.99 * 0.1038 / areas, 1e-12));
  CHECK_THAT(p[3], WithinRel(0.99 * 0.1088 / areas, 1e-12));
}

TEST_CASE("the floor leaves small similarities alone") {
  const std::vector maps{similarity(0.9, 10, {0, 0}), similarity(0.03, 0, {1, 0})};
  CHECK_THAT(determinant_probabilities({maps}, 0.01)[1], WithinRel(0.0009 / 0.8109, 1e-12));
}

TEST_CASE("natural probabilities of similarities are r^s") {
  // With ratios 1/2 and 1/4, x = 2^-s solves x + x^2 = 1.
  const std::vector maps{similarity(0.5, 30, {0, 0}), similarity(0.25, 0, {1, 0})};
  CHECK_THAT(natural_probabilities({maps}, 0.01)[0], WithinRel(std::numbers::phi - 1, 1e-12));
}

TEST_CASE("natural probabilities of other maps follow the singular-value function") {
  // At s = 1.5 the weights are 0.8 * sqrt(0.25) and 0.75 * sqrt(0.64), which sum to 1.
  const std::vector<Affine> maps{{0.8, 0, 0, 0.25, 0, 0}, {0, 0.64, 0.75, 0, 1, 0}};
  CHECK_THAT(natural_probabilities({maps}, 0.01)[0], WithinRel(0.4, 1e-12));
}

TEST_CASE("rules give every map a share when all are singular") {
  const std::vector<Affine> maps{{0.5, 0, 0, 0, 0, 0}, {0.25, 0, 0, 0, 1, 0}, {0, 0, 0, 0, 3, 0}};
  CHECK(determinant_probabilities({maps}, 0.01) == uniform_probabilities({maps}));
  const std::vector<double> natural = natural_probabilities({maps}, 0.01);
  CHECK_THAT(natural[0], WithinRel(0.99 * (std::numbers::phi - 1), 1e-12));
  CHECK(natural[2] == 0.01);
}

TEST_CASE("bad weights are refused by map") {
  CHECK_THROWS_WITH(normalized(std::vector{1.0, -0.5}), mentions("map 2"));
  CHECK_THROWS_WITH(normalized(std::vector<double>{1, 1, NAN}), mentions("map 3"));
  CHECK_THROWS_WITH(normalized(std::vector{HUGE_VAL, 1.0}), mentions("map 1"));
  CHECK_THROWS_WITH(normalized(std::vector{0.0, 0.0}), mentions("zero"));
  CHECK(normalized(std::vector{1e308, 1e308}) == std::vector{0.5, 0.5});
}

TEST_CASE("a system has an attractor just when it contracts on average") {
  const std::vector maps{similarity(0.5, 0, {0, 0}), similarity(2, 0, {1, 0})};
  CHECK_NOTHROW(Dynamics({maps}, std::vector{0.55, 0.45}));
  CHECK_THROWS_WITH(Dynamics({maps}, std::vector{0.5, 0.5}), mentions("no attractor: map 2"));
  CHECK_THROWS_WITH(Dynamics({maps}, std::vector{0.3, 0.7}), mentions("no attractor: map 2"));
  CHECK(Dynamics({maps}, std::vector{1.0, 0.0}).maps().size() == 1);

  const std::vector turns{similarity(1, 30, {0, 0}), similarity(1, 0, {1, 0})};
  CHECK_THROWS_WITH(Dynamics({turns}, std::vector{0.5, 0.5}), mentions("no attractor"));
  const std::vector<Affine> one_way{{0.5, 0, 0, 1, 0, 0}, {0.5, 0, 0, 1, 1, 1}};
  CHECK_THROWS_WITH(Dynamics({one_way}, std::vector{0.5, 0.5}), mentions("no attractor"));
}

}  // namespace ochre::ifs
