#include "kernels/solid/enclosure.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/formulas.hpp"

namespace ochre::solid {

TEST_CASE("an enclosure holds its solid, with little to spare") {
  const auto [text, low, high] = GENERATE(table<std::string, Triple, Triple>({
      {"sphere(100, -2, 3, 0.01)", {99.99, -2.01, 2.99}, {100.01, -1.99, 3.01}},
      {"x^2 + y^2 < 1 and y^2 + z^2 < 1", {-1, -1, -1}, {1, 1, 1}},
      {"cone(200, 300)", {-200, 0, -200}, {200, 300, 200}},
      {"twist(box(0.3, 1, 0.4), 9)", {-0.5, -1, -0.5}, {0.5, 1, 0.5}},
      {"rotate(torus(1, 0.25), pi / 2)", {-0.25, -1.25, -1.25}, {0.25, 1.25, 1.25}},
      {"rotate_y(rotate(sphere(1), 1), 2)", {-1, -1, -1}, {1, 1, 1}},
      {"egg(1)", {-1, -1, -1}, {1, 1.6, 1}},
      {"box(100, 0.01, 1)", {-100, -0.01, -1}, {100, 0.01, 1}},
      {"union(sphere(1), sphere(0, 0, 500, 1))", {-1, -1, -1}, {1, 1, 501}},
      {"sphere(6.4e6)", {-6.4e6, -6.4e6, -6.4e6}, {6.4e6, 6.4e6, 6.4e6}},
      {"sphere(1e7, 0, 0, 1)", {1e7 - 1, -1, -1}, {1e7 + 1, 1, 1}},
  }));
  CAPTURE(text);
  const Region found = default_window(formula::compile({text}));
  for (int axis = 0; axis < 3; ++axis) {
    const double spare = 0.25 * (high[axis] - low[axis]);
    CHECK((low[axis] - spare < found.low[axis] && found.low[axis] < low[axis]));
    CHECK((high[axis] < found.high[axis] && found.high[axis] < high[axis] + spare));
  }
}

TEST_CASE("an empty solid, a point and an endless solid have no enclosure") {
  for (const char* text : {"x^2 + 1", "length(x - 3, y, z) <= 0", "cylinder(1)", "noise(x, y, z)"})
    CHECK(!enclosure(formula::compile({text})));
}

}  // namespace ochre::solid
