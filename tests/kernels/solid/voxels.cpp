#include "kernels/field/render.hpp"
#include "kernels/solid/enclosure.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/formulas.hpp"

namespace ochre::solid {
namespace {

/// The greatest difference in the cube from -1 to 1, where `exact` is within `band` of zero.
double worst_error(const std::string& text, const std::string& exact, double band) {
  const field::Formula found = tape_of(text);
  const field::Formula truth = tape_of(exact);
  Draws draws(1);
  double worst = 0;
  for (int i = 0; i < 5000; ++i) {
    const Triple point = array_of<3>([&](int) { return 2 * draws.uniform() - 1; });
    const double value = value_at(truth.nodes, point);
    if (std::abs(value) < band)
      worst = std::max(worst, std::abs(value_at(found.nodes, point) - value));
  }
  return worst;
}

}  // namespace

TEST_CASE("a baked sphere has the error of trilinear interpolation") {
  // At a cell's centre it is h^2 / 8 times the Laplacian, which is 2 / r.
  for (const int size : {18, 35, 69}) {
    const double spacing = 2.0 / (size - 1);
    const std::string ball = "sphere(0.1, -0.2, 0.05, 0.6)";
    CHECK_THAT(
        worst_error("bake(" + ball + ", 1, size = " + std::to_string(size) + ")", ball, 0.05),
        WithinRel(spacing * spacing / 4 / 0.55, 0.1));
  }
}

TEST_CASE("a grid's cube cuts its solid off, and beyond it values do not overstate the distance") {
  const field::Formula full = tape_of("bake(-1, 0.5)");
  CHECK(value_at(full.nodes, {0.49, 0, 0}) < 0);
  CHECK_THAT(value_at(full.nodes, {3.5, 4.5, 0}), WithinAbs(5, 1e-9));
  const double far = value_at(tape_of("bake(sphere(0.5), 1)").nodes, {3, 0, 0});
  CHECK((far > 2 && far <= 2.5));
  CHECK(std::isnan(value_at(tape_of("at(bake(x, 1), sqrt(x), y)").nodes, {-1, 0, 0})));
}

TEST_CASE("a steep field keeps its surface when it is baked, and can be shown to end") {
  const std::string steep = "bake(1000 * sphere(0.5), 1)";
  CHECK(worst_error(steep + " / 1000", "bake(sphere(0.5), 1)", 9) < 1e-6);
  const std::optional<Region> found = enclosure(formula::compile({steep}));
  REQUIRE(found);
  for (int axis = 0; axis < 3; ++axis) CHECK((1 < found->side(axis) && found->side(axis) < 2.5));
}

TEST_CASE("grids are pruned and differentiated like any other part of a formula") {
  const std::string text =
      "at(bake(sqrt(x + 0.5) - 0.9 + noise(3 * x, 3 * y, z), 0.8, size = 9), x, y, 0.3 * x)";
  const field::Formula formula = formula::compile({text});
  const Grid grid{{300, 200}, {-1, 1, -1, 1}};
  const field::Rendering plain = field::render(formula, grid, {.prunes = false});
  CHECK(plain.mask.count() > 5000);
  CHECK(plain.mask == field::render(formula, grid, {field::Goal::sign}).mask);
  const field::Formula tape = tape_of(text);
  for (const Triple& point : {Triple{0.13, 0.27, 0}, Triple{0.33, 1.7, 0}}) {
    const auto [value, gradient] = jet_at(tape.nodes, point);
    CHECK_THAT(
        gradient[0],
        WithinAbs((value_at(tape.nodes, {point[0] + 1e-7, point[1], 0}) - value) / 1e-7, 1e-5));
    CHECK_THAT(
        gradient[1],
        WithinAbs((value_at(tape.nodes, {point[0], point[1] + 1e-7, 0}) - value) / 1e-7, 1e-5));
  }
}

TEST_CASE("strokes add and remove in their order, also after a restoring one") {
  const std::string strokes =
      "add(sphere(0.4, 0, 0, 0.3)), remove(box(0.2, 1, 0.2)), add(sphere(0.1))";
  const std::string exact =
      "union(difference(union(sphere(0.5), sphere(0.4, 0, 0, 0.3)), box(0.2, 1, 0.2)), "
      "sphere(0.1))";
  CHECK(worst_error("bake(sphere(0.5), 1, " + strokes + ")", "bake(" + exact + ", 1)", 9) < 1e-6);
  CHECK(worst_error("bake(sphere(0.5), 1, restore(), " + strokes + ")", "bake(" + exact + ", 1)",
                    0.2) < 0.005);
}

TEST_CASE("smoothing adds the blur's variance to a paraboloid, within its brush alone") {
  const std::string bowl = "x^2 + 2 * y^2 + 4 * z^2";
  const field::Formula smoothed = tape_of("bake(" + bowl + ", 1, smooth(x, 0.08), size = 41)");
  CHECK_THAT(value_at(smoothed.nodes, {-0.3, 0.1, 0.2}), WithinAbs(0.27 + 7 * 0.08 * 0.08, 1e-4));
  CHECK_THAT(value_at(smoothed.nodes, {0.3, 0.1, 0.2}), WithinAbs(0.27, 1e-6));
}

TEST_CASE("restoring gives the distance from a field that is none") {
  const auto [given, exact] = GENERATE(table<std::string, std::string>({
      {"exp(2 * x) * (x^2 + y^2 + z^2 - 0.36)", "sphere(0.6)"},
      {"torus(0.6, 0.25) * (5 + 4 * y)", "torus(0.6, 0.25)"},
      {"0.01 * min(sphere(-0.5, 0.5, 0.5, 0.3), sphere(0.5, -0.4, 0, 0.3))",
       "min(sphere(-0.5, 0.5, 0.5, 0.3), sphere(0.5, -0.4, 0, 0.3))"},
  }));
  CAPTURE(given);
  const std::string restored = "bake(" + given + ", 1, restore(), size = 51)";
  const std::string baked = "bake(" + exact + ", 1, size = 51)";
  constexpr double spacing = 0.04;
  CHECK(worst_error(restored, baked, spacing / 2) < 0.08 * spacing);
  CHECK(worst_error(restored, baked, 9) < 0.25 * spacing);
}

TEST_CASE("bake refuses what it cannot use, and names the cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"bake(x, 0)", "the reach must be from"},
      {"bake(x, 1, size = 1e4)", "size must be a whole number from 2 to 400"},
      {"bake(x, 1, sphere(1))", "bake takes strokes"},
      {"add(x) + 1", "a stroke belongs in bake"},
      {"bake(x, 1, smooth(x, y))", "the radius cannot depend"},
      {"bake(x, 1, restore() for i = 1 to 100, size = 400)", "over the limit"},
  }));
  CHECK_THROWS_WITH(formula::compile({text}), mentions(cause));
}

}  // namespace ochre::solid
