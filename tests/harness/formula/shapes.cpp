#include "tests/support/catch.hpp"
#include "tests/support/formulas.hpp"

namespace ochre::formula {
namespace {

Triple random_point(Draws& draws) {
  return array_of<3>([&](int) { return 0.8 * draws.normal(); });
}

const std::vector<std::string> exact_shapes{
    "circle(0.1, 0.2, 0.7)",
    "sphere(0.1, 0.2, 0.3, 0.7)",
    "half_space(1, 2, 0.3)",
    "half_space(1, -2, 3, 0.3)",
    "box(0.5, 0.8)",
    "box(0.5, 0.8, 0.3)",
    "box(0.5, 0.8, 0.3, rounding = 0.2)",
    "cylinder(0.6)",
    "cylinder(0.6, 0.9)",
    "cylinder(0.6, 0.9, rounding = 0.3)",
    "capsule(0.4, 0.5)",
    "capsule(0, 1, 1, -1, 0.3)",
    "capsule(0, 1, 2, 1, -1, 0, 0.3)",
    "cone(0.9, 1.2)",
    "torus(0.8, 0.3)",
    "egg(0.6)",
    "egg(0.5, tip_radius = 0.1, height = 1.7)",
    "scale(rotate_x(move(cone(1, 1), 0.1, -0.4, 0.2), 1), 1.5)"};

}  // namespace

TEST_CASE("every shape is an exact distance") {
  // A field of slope at most 1 is exact if a step of its value along its gradient reaches zero.
  for (const std::string& text : exact_shapes) {
    CAPTURE(text);
    const field::Formula shape = tape_of(text);
    Draws draws(1);
    int inside = 0;
    for (int i = 0; i < 1000; ++i) {
      const Triple point = random_point(draws);
      const auto [value, gradient] = jet_at(shape.nodes, point);
      const Triple foot = array_of<3>([&, value = value, gradient = gradient](int k) {
        return point[k] - value * gradient[k];
      });
      const Triple other = array_of<3>([&](int k) { return point[k] + 0.1 * draws.normal(); });
      const double step = std::hypot(other[0] - point[0], other[1] - point[1], other[2] - point[2]);
      const bool is_exact =
          std::abs(std::hypot(gradient[0], gradient[1], gradient[2]) - 1) < 1e-9 &&
          std::abs(value_at(shape.nodes, foot)) < 1e-9 &&
          std::abs(value_at(shape.nodes, other) - value) <= step + 1e-12;
      if (!is_exact) FAIL("at " << point[0] << ", " << point[1] << ", " << point[2]);
      inside += value < 0;
    }
    CHECK(inside > 5);
  }
}

TEST_CASE("a primitive's inequalities describe the same solid as its distance") {
  int compared = 0;
  for (const std::string& text : exact_shapes) {
    field::Formula exact = compile({text});
    for (field::Node& node : exact.nodes) {
      if (!node.is<field::op::Solid>()) continue;
      node.in[0] = node.in[1];
      ++compared;
    }
    const field::Formula inequalities = field::lower(exact, field::Goal::values);
    const field::Formula distance = tape_of(text);
    Draws draws(2);
    int differences = 0;
    for (int i = 0; i < 1000; ++i) {
      const Triple point = random_point(draws);
      differences +=
          (value_at(inequalities.nodes, point) < 0) != (value_at(distance.nodes, point) < 0);
    }
    CHECK(differences == 0);
  }
  CHECK(compared >= 8);
}

TEST_CASE("shapes and their operations have the sizes and places that they are given") {
  const auto [text, point, expected] = GENERATE(table<std::string, Triple, double>({
      {"point(1, 2)", {4, 6, 9}, 5},
      {"segment(0, 0, 2, 0)", {1, 3, 0}, 3},
      {"segment(1, 1, 1, 1, 1, 1)", {1, 1, 3}, 2},
      {"box(1, 2)", {4, 6, 0}, 5},
      {"cylinder(1, 2)", {0, 5, 0}, 3},
      {"cone(1, 2)", {0, 3, 0}, 1},
      {"torus(2, 0.5)", {0, 1, 2}, 0.5},
      {"egg(1, height = 3)", {0, 3, 0}, 1},
      {"egg(1)", {0, -2, 0}, 1},
      {"union(circle(1), x > 2.5)", {3, 0, 0}, -0.5},
      {"intersection(circle(1), half_space(1, 0, 0))", {0.5, 0, 0}, 0.5},
      {"difference(circle(2), circle(1))", {0.25, 0, 0}, 0.75},
      {"shell(circle(1), 0.2)", {0, 0, 0}, 0.9},
      {"smooth_union(x, y, 0.4)", {1, 1, 0}, 0.9},
      {"smooth_union(x, y, 0.4)", {1, 1.5, 0}, 1},
      {"smooth_union(x, y, 0)", {1, 1, 0}, 1},
      {"smooth_difference(x, -y, 0.4)", {1, 1, 0}, 1.1},
      {"rotate(point(1, 0), 90 * degrees)", {0, 1, 0}, 0},
      {"rotate_x(point(0, 1, 0), pi / 2)", {0, 0, 1}, 0},
      {"rotate_y(point(0, 0, 1), pi / 2)", {1, 0, 0}, 0},
      {"scale(circle(1), 3)", {5, 0, 0}, 2},
      {"scale(circle(1), 4, 2)", {4, 0, 0}, 0},
      {"twist(point(0, 1, 1), pi / 2)", {1, 1, 0}, 0},
      {"bend(point(0, pi), 0.5)", {2, 2, 0}, 0},
      {"bend(point(1, -pi), -0.5)", {-2, -3, 0}, 0},
      {"bend(point(1, 2), 0)", {1, 2, 0}, 0},
      {"repeat(mirror(point(0.2, 0)), 1, 2)", {-3.2, 4, 0}, 0},
  }));
  CAPTURE(text);
  CHECK_THAT(value_at(tape_of(text).nodes, point), WithinAbs(expected, 1e-12));
}

}  // namespace ochre::formula
