#include "kernels/solid/trace/trace.hpp"

#include "kernels/instruction_set.hpp"
#include "kernels/solid/trace/shading.hpp"
#include "kernels/solid/trace/survey.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/formulas.hpp"

namespace ochre::solid {
namespace {

constexpr Region cube{{-1, -1, -1}, {1, 1, 1}};

/// Half are thin shells about a level, since a step that is too long seldom clears a thick solid.
field::Formula random_solid(Draws& draws, int operations) {
  using namespace field;
  Formula formula = lower(random_formula(draws, operations), Goal::values);
  const double level = value_at(formula.nodes, {0.1, 0.2, 0.3});
  if (draws.uniform() < 0.5 || !std::isfinite(level)) return formula;
  Graph graph;
  const NodeId above =
      graph.make<op::Subtract>(graph.include(formula, Graph::coordinates), graph.constant(level));
  return lower(
      graph.formula(graph.make<op::Subtract>(graph.make<op::Abs>(above), graph.constant(0.004))),
      Goal::values);
}

/// A pixel's ray, worked out afresh by turning a camera that looks along -z.
struct Ray {
  Ray(const Scene& scene, int row, int column) {
    const Camera& camera = scene.camera;
    constexpr double degree = std::numbers::pi / 180;
    const auto turned = [&](Triple v) {
      const double tilt = camera.elevation * degree;
      const double turn = camera.azimuth * degree;
      v = {v[0], v[1] * std::cos(tilt) + v[2] * std::sin(tilt),
           v[2] * std::cos(tilt) - v[1] * std::sin(tilt)};
      return Triple{v[0] * std::cos(turn) + v[2] * std::sin(turn), v[1],
                    v[2] * std::cos(turn) - v[0] * std::sin(turn)};
    };
    pitch = 2 * std::tan(camera.field_of_view * degree / 2) /
            std::max(scene.size.columns, scene.size.rows);
    const double u = pitch * (column - (scene.size.columns - 1) / 2.0);
    const double v = pitch * ((scene.size.rows - 1) / 2.0 - row);
    const double length = std::hypot(u, v, 1.0);
    direction = turned({u / length, v / length, -1 / length});
    eye = turned({0, 0, camera.distance});
    for (int axis = 0; axis < 3; ++axis) eye[axis] += camera.target[axis];
  }

  Triple at(double depth) const {
    return array_of<3>([&](int axis) { return eye[axis] + depth * direction[axis]; });
  }
  /// The depths at which it enters and leaves a box.
  std::pair<double, double> through(const Region& box) const {
    double from = 0;
    double to = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
      const double a = (box.low[axis] - eye[axis]) / direction[axis];
      const double b = (box.high[axis] - eye[axis]) / direction[axis];
      from = std::max(from, std::min(a, b));
      to = std::min(to, std::max(a, b));
    }
    return {from, to};
  }

  Triple eye;
  Triple direction;
  double pitch;
};

template <class Visit>
void for_rays(const Scene& scene, const Visit& visit) {
  for (int row = 0; row < scene.size.rows; ++row) {
    for (int column = 0; column < scene.size.columns; ++column)
      visit(Ray(scene, row, column), scene.size.index(row, column));
  }
}

Tracing traced(const std::string& text, const Scene& scene, const TraceOptions& options = {}) {
  return trace(formula::compile({text}), scene, options);
}

/// The greatest error in depth. A hit in place of a miss, or the reverse, is an infinite one.
template <class Depth>
double worst_error(const Tracing& tracing, const Scene& scene, const Depth& truth) {
  double worst = 0;
  int hits = 0;
  for_rays(scene, [&](const Ray& ray, std::size_t pixel) {
    const double found = tracing.depth.values[pixel];
    hits += std::isfinite(found);
    if (found != truth(ray))
      worst = std::isnan(found) ? HUGE_VAL : std::max(worst, std::abs(found - truth(ray)));
  });
  REQUIRE(hits > 100);
  return worst;
}

double depth_of_ball(const Ray& ray) {
  const double along = -dot(ray.eye, ray.direction);
  const double square = along * along - dot(ray.eye, ray.eye) + 0.64;
  return square < 0 ? HUGE_VAL : along - std::sqrt(square);
}

}  // namespace

TEST_CASE("a ball has its closed-form depth and shading, however its formula is written") {
  const Scene scene{cube, {-130, 35, 4, 30, {0.1, -0.05, 0}}, {83, 70}};
  for (const char* text :
       {"sphere(0.8)", "1e-9 * sphere(0.8)", "1e9 * sphere(0.8)", "x^2 + y^2 + z^2 < 0.64",
        "1 / 0.8 - 1 / length(x, y, z)", "log(x^2 + y^2 + z^2) - log(0.64)",
        "if(sphere(0.8), -1, 1e-9)", "floor(length(x, y, z) / 0.8) - 0.5",
        "-1 - sqrt(0.64 - x^2 - y^2 - z^2)", "shell(sphere(0.79999), 0.00002)",
        "union(sphere(0.8), abs(y) + 1e-12, abs(x))", "repeat(sphere(0.8), 2, 2, 2)",
        "exp(200 * sphere(0.8)) - 1", "sphere(0.8) - exp(-40 - 1 / abs(x - 0.3))"}) {
    CAPTURE(text);
    const Tracing tracing = traced(text, scene, {.shades = true});
    CHECK(worst_error(tracing, scene, depth_of_ball) < 2e-5);
    const View view(scene.camera, scene.size);
    double error = 0;
    for_rays(scene, [&](const Ray& ray, std::size_t pixel) {
      const Triple normal = ray.at(depth_of_ball(ray));
      const double lit = std::isinf(depth_of_ball(ray))
                             ? background
                             : brightness(dot(normal, view.right), dot(normal, view.up),
                                          -dot(normal, view.forward));
      error += std::abs(tracing.image->values[pixel] - lit);
    });
    CHECK(error / scene.size.pixels() < 0.003);
  }
  for (const Stepping rule : {Stepping::naive, Stepping::global})
    CHECK(worst_error(traced("sphere(0.8)", scene, {rule}), scene, depth_of_ball) < 2e-5);
}

TEST_CASE("the window cuts a solid, and the eye may be within either") {
  const Scene outside{cube, {0, 0, 5, 40}, {33, 33}};
  const Tracing block = traced("-1", outside);
  CHECK(worst_error(block, outside, [](const Ray& ray) {
          const auto [from, to] = ray.through(cube);
          return from < to ? from : HUGE_VAL;
        }) < 1e-5);
  CHECK(block.cut == 23 * 23);
  const Scene aslant{cube, {80, 5, 4.3, 40}, {33, 33}};
  const Tracing filled = traced("abs(x) <= 1", aslant, {Stepping::global});
  CHECK(wrong_pixels(filled.depth, traced("-1", aslant).depth, aslant).nonzero() == 0);

  const Scene inside{cube, {70, -10, 0.3, 110}, {40, 24}};
  const Tracing room = traced("-box(0.9, 0.9, 0.9)", inside);
  CHECK(worst_error(room, inside, [](const Ray& ray) {
          return ray.through({{-0.9, -0.9, -0.9}, {0.9, 0.9, 0.9}}).second;
        }) < 1e-5);
  CHECK(room.cut == 0);
  CHECK(traced("sphere(0.8)", inside).depth.nonzero() == 0);
}

TEST_CASE("a small solid far from the origin is traced in doubles") {
  const Scene near{cube, {10, 50, 4}, {48, 48}};
  const Scene far{{{1e9 - 1, -1, -1}, {1e9 + 1, 1, 1}}, {10, 50, 4, 30, {1e9, 0, 0}}, near.size};
  CHECK(worst_error(traced("sphere(1e9, 0, 0, 0.8)", far), near, depth_of_ball) < 2e-5);
}

TEST_CASE("bounded steps match brute force on a strongly twisted rod, and naive steps do not") {
  const Scene scene{{{-0.6, -1, -0.6}, {0.6, 1, 0.6}}, {30, 40, 4.5}, {48, 64}};
  const auto is_inside = [](const Triple& point) {
    const auto [x, y, z] = point;
    if (x * x + z * z > 0.26 || std::abs(y) >= 0.9) return false;
    return std::abs(x * std::cos(12 * y) - z * std::sin(12 * y)) < 0.5 &&
           std::abs(z * std::cos(12 * y) + x * std::sin(12 * y)) < 0.08;
  };
  constexpr double step = 1e-3;  // A fortieth of a pixel.
  Raster<float> truth(scene.size, HUGE_VALF);
  for_rays(scene, [&](const Ray& ray, std::size_t pixel) {
    auto [depth, end] = ray.through(scene.window);
    while (depth < end && !is_inside(ray.at(depth))) depth += step;
    if (depth < end) truth.values[pixel] = static_cast<float>(depth);
  });
  const auto rod = [&](Stepping rule) {
    return traced("twist(box(0.5, 0.9, 0.08), 12)", scene, {rule});
  };
  for (const Stepping rule : {Stepping::local, Stepping::global}) {
    const Tracing tracing = rod(rule);
    CHECK(wrong_pixels(tracing.depth, truth, scene).nonzero() == 0);
    int close = 0;
    for_rays(scene, [&](const Ray& ray, std::size_t pixel) {
      const double depth = tracing.depth.values[pixel];
      close += std::abs(depth - truth.values[pixel]) <= step;
      REQUIRE(depth <= truth.values[pixel] + 1e-5);
      if (std::isfinite(depth))
        REQUIRE((is_inside(ray.at(depth + 2e-5)) && !is_inside(ray.at(depth - 2e-5))));
    });
    CHECK(close > 1000);
  }
  CHECK(wrong_pixels(rod(Stepping::naive).depth, truth, scene).nonzero() > 100);
  // The dense rule may pass only through what is thinner than its step.
  const auto missed = wrong_pixels(rod(Stepping::dense).depth, truth, scene);
  for_rays(scene, [&](const Ray& ray, std::size_t pixel) {
    if (missed.values[pixel] != 0)
      REQUIRE(!is_inside(ray.at(truth.values[pixel] * (1 + ray.pitch / 4))));
  });
}

TEST_CASE("no ray overshoots on random formulas, and every hit is on the solid") {
  int hits = 0;
  int sheets = 0;
  int unfinished = 0;
  for (int seed = 0; seed < 1000; ++seed) {
    Draws draws(seed);
    const field::Formula formula = random_solid(draws, 2 + seed % 14);
    const auto is_odd = [](const field::Node& node) {
      // Floats and doubles would disagree about these, or the rules would refuse them.
      return std::abs(node.number) > 1e3 ||
             (node.procedure && std::isinf(node.procedure->limits.steepest));
    };
    if (std::ranges::any_of(formula.nodes, is_odd)) continue;
    const Scene scene{
        cube,
        {360 * draws.uniform(), 160 * draws.uniform() - 80, 0.5 + 4 * draws.uniform()},
        {96, 2}};
    const Stepping rule = seed % 5 == 0 ? Stepping::global : Stepping::local;
    const Tracing tracing = trace(formula, scene, {rule, 1000});
    field::Derivatives<double> brute;
    /// How many of 16 points along a ray are under a level.
    const auto under = [&](const Ray& ray, double from, double spacing, double level) {
      const auto points = array_of<16>([&](int i) { return ray.at(from + i * spacing); });
      return std::ranges::count_if(brute.run(formula.nodes, points),
                                   [&](const auto& jet) { return jet.value < level; });
    };
    for (int column = 5; column < 96; column += 17) {
      CAPTURE(seed, column);
      const Ray ray(scene, 1, column);
      const double depth = tracing.depth(1, column);
      unfinished += std::isnan(depth) && rule == Stepping::local;
      if (std::isnan(depth)) continue;
      const auto [from, exit] = ray.through(cube);
      const double free =
          std::min(exit, depth - 0.6 * ray.pitch *
                                     std::max(std::min(depth, exit), scene.camera.distance / 16));
      const double spacing = (free - from) / 256;
      for (int part = 0; part < 16 && spacing > 0; ++part)
        REQUIRE(under(ray, from + (16 * part + 0.5) * spacing, spacing, -1e-5) == 0);
      if (std::isinf(depth) || depth < from + 1e-4) continue;
      ++hits;
      if (under(ray, depth - 4e-6, 1e-6, 0) + under(ray, depth, 1e-4, 0) > 0) continue;
      // A sample can land on a solid of no thickness, such as abs(x) <= 0, where brute force
      // cannot.
      ++sheets;
      const field::Box<float> around = array_of<3>([&](int axis) {
        return field::Interval<float>::of(static_cast<float>(ray.at(depth)[axis])).widened(1e-5F);
      });
      field::Bounds<float> bounds;
      bounds.run(formula.nodes, {&around, 1});
      REQUIRE(!bounds.range(0).is_outside());
    }
  }
  CHECK(hits > 500);
  CHECK(sheets < hits / 200);
  CHECK(unfinished < hits / 10);
}

TEST_CASE("slopes along rays hold every difference quotient") {
  int bounded = 0;
  for (int seed = 0; seed < 3000; ++seed) {
    Draws draws(seed);
    const field::Formula formula =
        field::lower(random_formula(draws, 1 + seed % 12), field::Goal::values);
    const Triple from = array_of<3>([&](int) { return draws.normal(); });
    const Triple way = array_of<3>([&](int) { return 0.2 * draws.normal(); });
    const Triple to = array_of<3>([&](int i) { return from[i] + way[i]; });
    field::Box<double> box;
    std::array<field::IntervalRow<double>, 3> directions{};
    for (int i = 0; i < 3; ++i) {
      box[i] = {std::min(from[i], to[i]), std::max(from[i], to[i])};
      directions[i].set(0, {way[i], way[i]});
    }
    field::Bounds<double> bounds;
    bounds.run(formula.nodes, {&box, 1});
    const auto slope = field::Slopes<double>().run(formula.nodes, bounds, directions)[0];
    if (!slope.is_defined() || !slope.is_bounded() || !bounds.range(0).is_bounded()) continue;
    CAPTURE(seed);
    const double change = value_at(formula.nodes, to) - value_at(formula.nodes, from);
    REQUIRE(slope.widened(1e-9 * (1 + bounds.range(0).magnitude())).contains(change));
    bounded += change != 0;
  }
  CHECK(bounded > 1200);
}

TEST_CASE("the global bound is at least the steepest slope outside the solid") {
  const auto bound = [](const char* text) { return gradient_bound(tape_of(text).nodes, cube); };
  CHECK_THAT(bound("x^2 + y^2 + z^2 - 0.5"), WithinRel(2 * std::sqrt(3), 1e-9));
  CHECK(bound("sqrt(x^2 + y^2 + z^2) - 0.5") >= 1);
  CHECK(bound("sqrt(x^2 + y^2 + z^2) - 0.5") < std::sqrt(3));
  CHECK(std::isinf(bound("floor(3 * x)")));
  CHECK(std::isinf(bound("max(sqrt(x), 5) < 6")));
}

TEST_CASE("every instruction set traces the same bits") {
  const Scene scene{cube, {}, {70, 45}};
  const auto run = [&] {
    return traced(
        "union(twist(box(0.5, 0.7, 0.1), 4) + 0.1 * noise(4 * x, 4 * y, 4 * z), y < floor(2 * x) / "
        "8 - 0.7)",
        scene, {.shades = true});
  };
  const Tracing first = run();
  for (const std::string& name : instruction_sets()) {
    use_instruction_set(name);
    REQUIRE(active_instruction_set() == name);
    const Tracing other = run();
    CHECK((other.depth == first.depth && other.steps == first.steps && other.image == first.image));
  }
  use_instruction_set(instruction_sets()[0]);
}

}  // namespace ochre::solid
