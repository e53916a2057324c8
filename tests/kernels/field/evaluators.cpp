// The evaluators are held to each other on random formulas, and the operations to the C library.

#include <cstring>

#include "kernels/field/evaluator.hpp"
#include "kernels/field/render.hpp"
#include "kernels/instruction_set.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/formulas.hpp"

namespace ochre::field {
namespace {

template <class Real>
using Lanes = std::array<Real, lanes>;

template <class Real>
Lanes<Real> values_at(Tape tape, const std::array<Lanes<Real>, 3>& points) {
  Evaluator<Real> evaluator;
  evaluator.load(tape);
  Lanes<Real> values{};
  std::copy_n(evaluator.run({{{points[0].data()}, {points[1].data()}, {points[2].data()}}}, 1)[0],
              lanes, values.begin());
  return values;
}

/// Of any size, and often with an end at zero or at a whole number.
template <class Real>
Box<Real> random_box(Draws& draws) {
  const double size = std::pow(10, 1 - 5 * draws.uniform());
  return array_of<3>([&](int) {
    const double start = draws.uniform() < 0.3 ? std::round(draws.normal()) : 2 * draws.normal();
    const double end = start + size * draws.normal();
    return Interval<Real>{Real(std::min(start, end)), Real(std::max(start, end))};
  });
}

/// The corners, and eight points within.
template <class Real>
std::array<Lanes<Real>, 3> points_in(const Box<Real>& box, Draws& draws) {
  return array_of<3>([&](int axis) {
    const Interval<Real> side = box[axis];
    return array_of<lanes>([&](int lane) {
      const auto within =
          std::clamp(Real(std::lerp(side.lo, side.hi, draws.uniform())), side.lo, side.hi);
      return lane >= 8 ? within : (lane >> axis & 1) == 0 ? side.lo : side.hi;
    });
  });
}

bool is_same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

template <class Real>
void check_intervals() {
  int undefined_values = 0;
  int bounded = 0;
  int shortened = 0;
  for (int seed = 0; seed < 4000; ++seed) {
    Draws draws(seed);
    const Goal goal = seed % 2 == 0 ? Goal::values : Goal::sign;
    const Formula formula = lower(random_formula(draws, 1 + seed % 23), goal);
    const auto boxes = array_of<lanes>([&](int) { return random_box<Real>(draws); });
    Bounds<Real> bounds;
    bounds.run(formula.nodes, boxes);
    std::vector<Node> shorter;
    for (int box = 0; box < lanes; ++box) {
      bounds.shorten(box, shorter);
      const Interval<Real> range = bounds.range(box);
      const auto points = points_in(boxes[box], draws);
      const Lanes<Real> values = values_at<Real>(formula.nodes, points);
      const Lanes<Real> pruned = values_at<Real>(shorter, points);
      bounded += range.is_bounded();
      shortened += shorter.size() < formula.nodes.size();
      for (int lane = 0; lane < lanes; ++lane) {
        undefined_values += std::isnan(values[lane]);
        const bool agrees = goal == Goal::values ? is_same(values[lane], pruned[lane])
                                                 : (values[lane] < 0) == (pruned[lane] < 0);
        if (!range.contains(values[lane]) || !agrees)
          FAIL("seed " << seed << ": " << values[lane] << ", pruned " << pruned[lane] << ", in "
                       << range.lo << " to " << range.hi << ", doubt " << range.doubt);
      }
    }
  }
  CHECK(undefined_values > 10'000);
  CHECK(bounded > 30'000);
  CHECK(shortened > 20'000);
}

bool are_same(const Raster<float>& a, const Raster<float>& b) {
  return std::ranges::equal(a.values, b.values, is_same);
}

Grid random_grid(Draws& draws) {
  const double reach = std::pow(10, draws.uniform() - 0.5);
  return {{1 + draw_below(draws, 300), 1 + draw_below(draws, 140)},
          {-reach, reach * draws.uniform(), -1, 1}};
}

}  // namespace

TEST_CASE("intervals contain the values, NaN too, and a shortened tape gives the same") {
  check_intervals<float>();
  check_intervals<double>();
}

TEST_CASE("a test's interval holds margins that are all but zero") {
  for (const double margin : {0.0, 1e-63, 0.5}) {
    CHECK(op::Below::of(Interval<double>{0, 1}).contains(op::Below::of(margin)));
    CHECK(op::AtMost::of(Interval<double>{-1, 0}).contains(op::AtMost::of(-margin)));
  }
}

TEST_CASE("pruning never changes a pixel") {
  int mixed = 0;
  for (int seed = 0; seed < 600; ++seed) {
    Draws draws(seed);
    const Formula formula = random_formula(draws, 2 + seed % 40);
    const Grid grid = random_grid(draws);
    const Precision precision = seed % 3 == 0 ? Precision::doubles : Precision::floats;
    const Rendering plain = render(formula, grid, {Goal::values, precision, false});
    const Rendering pruned = render(formula, grid, {Goal::values, precision});
    CAPTURE(seed);
    REQUIRE(are_same(*plain.values, *pruned.values));
    REQUIRE(plain.mask == Bitmap::where_negative(*plain.values));
    REQUIRE(plain.mask == pruned.mask);
    REQUIRE(plain.mask == render(formula, grid, {Goal::sign, precision}).mask);
    mixed += plain.mask.count() % grid.size.pixels() != 0;
  }
  CHECK(mixed > 150);
}

TEST_CASE("a rendering has the formula's value at each pixel's centre, on every instruction set") {
  for (int seed = 0; seed < 150; ++seed) {
    Draws draws(seed);
    const Formula formula = random_formula(draws, 2 + seed % 20);
    const auto [size, window] = random_grid(draws);
    CAPTURE(seed);
    const Rendering doubles = render(formula, {size, window}, {Goal::values, Precision::doubles});
    const Formula tape = lower(formula, Goal::values);
    for (int sample = 0; sample < 20; ++sample) {
      const int row = draw_below(draws, size.rows);
      const int column = draw_below(draws, size.columns);
      const double value =
          value_at(tape.nodes, {sample_position(window.xmin, window.xmax, column, size.columns),
                                sample_position(window.ymax, window.ymin, row, size.rows), 0});
      REQUIRE(doubles.mask(row, column) == (value < 0));
      if (!(std::abs(value) < hair))
        REQUIRE(is_same((*doubles.values)(row, column), static_cast<float>(value)));
    }
    const Rendering floats = render(formula, {size, window}, {Goal::values, Precision::floats});
    for (const std::string& name : instruction_sets()) {
      use_instruction_set(name);
      CHECK(are_same(*floats.values,
                     *render(formula, {size, window}, {Goal::values, Precision::floats}).values));
      CHECK(active_instruction_set() == name);
    }
    use_instruction_set(instruction_sets().front());
  }
}

TEST_CASE("derivatives match differences, and their intervals contain them") {
  int compared = 0;
  int bounded = 0;
  for (int seed = 0; seed < 6000; ++seed) {
    Draws draws(seed);
    const Formula formula = lower(random_formula(draws, 1 + seed % 12), Goal::values);
    const Box<double> box = random_box<double>(draws);
    const Triple point =
        array_of<3>([&](int i) { return std::lerp(box[i].lo, box[i].hi, draws.uniform()); });
    const Jet<double> jet = jet_at(formula.nodes, point);
    const Jet<Interval<double>> range =
        Derivatives<Interval<double>>().run(formula.nodes, {&box, 1})[0];
    CAPTURE(seed);
    REQUIRE(range.value.contains(jet.value));
    for (int axis = 0; axis < 3 && std::abs(jet.value) < 1e3; ++axis) {
      const auto slope = [&](double step) {
        Triple moved = point;
        moved[axis] += step;
        return (value_at(formula.nodes, moved) - jet.value) / step;
      };
      // Differences are a fair judge where they agree with each other.
      const double found = (slope(1e-6) + slope(-1e-6)) / 2;
      const double tolerance = 1e-4 * (1 + std::abs(found));
      const auto is_huge = [](const Node& node) { return std::abs(node.number) > 1e3; };
      if (!(std::abs(slope(1e-6) - slope(-2e-6)) < tolerance) ||
          std::ranges::any_of(formula.nodes, is_huge))
        continue;
      REQUIRE_THAT(jet.gradient[axis], WithinAbs(found, tolerance));
      REQUIRE(
          range.gradient[axis].widened(1e-9 * (1 + std::abs(found))).contains(jet.gradient[axis]));
      compared += found != 0;
      bounded += found != 0 && range.gradient[axis].is_bounded();
    }
  }
  CHECK(compared > 4000);
  CHECK(bounded > 3500);
}

TEST_CASE("elementary functions agree with the C library, also at the edges of their domains") {
  const auto check = []<class Real>(Real x, Real y) {
    const auto agrees = [&](Real found, double expected, double scale) {
      CAPTURE(x, y, found, expected);
      REQUIRE((is_same(found, static_cast<Real>(expected)) ||
               std::abs(found - expected) <= 4 * epsilon<Real> * scale));
    };
    const double wide = x;
    agrees(op::Sin::of(x), std::sin(wide), 1 + std::abs(wide) / 8);
    agrees(op::Cos::of(x), std::cos(wide), 1 + std::abs(wide) / 8);
    agrees(
        op::Exp::of(x), std::exp(wide),
        (1 + std::abs(wide)) * (std::exp(wide) + std::numeric_limits<Real>::min() / epsilon<Real>));
    agrees(op::Log::of(x), std::log(wide), std::abs(std::log(wide)));
    agrees(op::Atan2::of(y, x), std::atan2(double{y}, wide), std::abs(std::atan2(double{y}, wide)));
  };
  Draws draws(1);
  const auto draw = [&] { return draws.normal() * std::pow(10, 6 * draws.uniform() - 3); };
  for (int i = 0; i < 3000; ++i) {
    check(draw(), draw());
    check(static_cast<float>(draw()), static_cast<float>(draw()));
  }
  const std::array edges{0.0, 1.0, -1.0, 1e-40, HUGE_VAL, -HUGE_VAL, undefined<double>};
  for (const double x : edges) {
    for (const double y : edges) check(x, y);
  }
}

TEST_CASE("the gradient of a distance is finite where a root is of zero") {
  for (const char* text : {"box(1, 1, 1)", "length(max(x - 1, 0), max(y - 1, 0))",
                           "sqrt(x^2 + y^2)", "sqrt(max(x - 1, 0))"}) {
    for (const double slope : jet_at(tape_of(text).nodes, {0, 0, 0}).gradient)
      CHECK(std::abs(slope) <= 1);
  }
}

TEST_CASE("a tape that keeps many values waiting is drawn a few rows at a time") {
  const Formula formula =
      formula::compile({"sum(x * y + i for i = 1 to 3000) + sum(x * y + (3001 - i) for i = 1 to "
                        "3000) - 3000 * 3001"});
  const Formula tape = lower(formula, Goal::values);
  Evaluator<double> evaluator;
  evaluator.load(tape.nodes);
  CHECK(evaluator.modest_rows() < most_rows / 2);
  const Rendering made =
      render(formula, {{64, 64}, {0, 64, 0, 64}}, {Goal::values, Precision::doubles});
  for (int row = 0; row < 64; ++row) CHECK((*made.values)(row, 1) == 6000 * 1.5 * (63.5 - row));
}

TEST_CASE("floats are used only where they keep the detail") {
  const auto chosen = [](const std::string& text, Window window = {-1, 1, -1, 1}) {
    return render(formula::compile({text}), {{64, 64}, window}).precision;
  };
  CHECK(chosen("circle(0.5) + fbm(8 * x, 8 * y)") == Precision::floats);
  CHECK(chosen("noise(x + 1e9, y)") == Precision::doubles);
  CHECK(chosen("sin(1e6 * x)") == Precision::doubles);
  CHECK(chosen("x * 1e-30 * y") == Precision::doubles);
  for (const char* text :
       {"exp(-200 * (x^2 + y^2)) > 0", "log(exp(-200 * abs(x)) + exp(-200 * abs(y))) / 200 + 0.7",
        "exp(1 / (x^2 + y^2)) / exp(1 / (x^2 + y^2) + x) - 1", "x^40 * y^40 > 0", "(x * y)^21",
        "(x - 0.3)^31", "min(y, -exp(-45 * (x^2 + y^2)))", "(x + 1e7 * sign(y)) - 1e7 * sign(y)",
        "(x + 1 / y + 1e6) - 1e6 - 1 / y"}) {
    CAPTURE(text);
    CHECK(chosen(text) == Precision::doubles);
  }
  CHECK(chosen("x^7 - 7 * x^6 + 21 * x^5 - 35 * x^4 + 35 * x^3 - 21 * x^2 + 7 * x - 1",
               {0.8, 1.2, 0, 1}) == Precision::doubles);
  for (const char* text : {"sqrt(x) + 1 / y", "max(circle(0.9), 0)", "noise(1000 * x, 1000 * y)",
                           "tanh(x) < sinh(y)", "x^40 + y^40 - 1", "y + exp(-200 * x^2)"}) {
    CAPTURE(text);
    CHECK(chosen(text) == Precision::floats);
  }
  CHECK(chosen("x - y", {1e6, 1e6 + 1, 0, 1}) == Precision::doubles);
}

}  // namespace ochre::field
