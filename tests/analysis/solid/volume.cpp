#include "analysis/solid/volume.hpp"

#include <numbers>
#include <set>

#include "analysis/statistics/sampling_error.hpp"
#include "kernels/instruction_set.hpp"
#include "kernels/solid/cut_off.hpp"
#include "kernels/solid/volume/points.hpp"
#include "kernels/solid/volume/quadrics.hpp"
#include "kernels/solid/volume/rays.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/formulas.hpp"

namespace ochre {
namespace {

using analysis::Volume;
using enum analysis::VolumeMethod;
using std::numbers::pi;

constexpr Region cube{{-1, -1, -1}, {1, 1, 1}};
constexpr double ball = 4 * pi / 3;

struct Known {
  std::string text;
  double volume;
};

field::Formula solid_of(const std::string& text) { return formula::compile({text}); }

Stream stream_for(std::uint64_t seed) { return make_stream(seed, 0, "volume"); }

Volume measure(const field::Formula& solid, const analysis::VolumeOptions& options,
               std::uint64_t seed = 0, const Region& window = cube) {
  return analysis::measure_volume(solid, window, options, stream_for(seed));
}

/// Smooth, aligned with the axes, tiny, thin, nearly everything, and partly NaN.
std::vector<Known> awkward_solids() {
  return {{"x^2 + z^2 <= 1 and y^2 + z^2 <= 1", 16.0 / 3},
          {"torus(0.7, 0.2)", 2 * pi * pi * 0.7 * 0.04},
          {"box(0.3, 0.51, 0.77)", 8 * 0.3 * 0.51 * 0.77},
          {"x < 0.002", 4.008},
          {"sphere(0.1, 0.2, 0.3, 0.08)", ball * 0.08 * 0.08 * 0.08},
          {"not sphere(0.15)", 8 - ball * 0.15 * 0.15 * 0.15},
          {"length(x - 0.3, y) < 0.03", 2 * pi * 0.03 * 0.03},
          {"abs(y - 0.3) < 0.001", 0.008},
          {"(x + 1) % 0.25 < 0.01", 0.32},
          {"sqrt(z - 0.1) - 0.5", 1}};
}

std::string random_shape(Draws& draws, int depth) {
  const auto number = [&](double low, double high) {
    return std::to_string(low + (high - low) * draws.uniform());
  };
  const auto pick = [&](const std::vector<std::string>& texts) {
    return texts[draw_below(draws, texts.size())];
  };
  const std::string size = number(0.3, 0.9);
  if (depth == 0) {
    return pick({"sphere(" + size + ")", "box(0.4, 0.7, " + size + ")", "cone(" + size + ", 0.9)",
                 "cylinder(" + size + ", 0.6)", "level(x * y > z^2 - " + size + ")",
                 "abs(x) + abs(y) + abs(z) - " + size, "length(x, y) - z * " + size,
                 "shell(sphere(" + size + "), 0.2)", "x^2 - y / " + size});
  }
  const std::string a = random_shape(draws, depth - 1);
  const std::string b = random_shape(draws, depth - 1);
  const std::string shift = number(-0.4, 0.4);
  return pick({"union(", "difference(", "intersection("}) + a + ", move(rotate_x(rotate_z(scale(" +
         b + ", " + size + " + 0.4), 9 * " + shift + "), 7 * " + size + "), " + shift +
         ", 0.1, 0))";
}

}  // namespace

TEST_CASE("every method gives the published volumes") {
  const std::vector<Known> solids{
      {"x^2 + z^2 <= 1 and y^2 + z^2 <= 1", 16.0 / 3},
      {"intersection(cylinder(1), circle(1), "
       "rotate(cylinder(1), pi / 2))",
       8 * (2 - std::numbers::sqrt2)},
      {"0 <= x <= 1 and 0 <= y <= 1 and 0 <= z <= 1 and x^2 + y^2 <= 1", pi / 4}};
  for (const auto& [text, truth] : solids) {
    for (const auto& [method, most] :
         {std::pair{points, 8e-3}, {sobol, 2e-3}, {rays, 6e-4}, {intervals, 0.15}}) {
      CAPTURE(text, method);
      const Volume found = measure(solid_of(text), {method, 1'000'000});
      CHECK(found.error < most);
      // A 95% interval is two deviations, and this is four.
      CHECK_THAT(found.estimate.value,
                 WithinAbs(truth, found.error * (method == intervals ? 1 : 2)));
    }
  }
}

TEST_CASE("stated errors cover the truth at their rate, however awkward the solid") {
  constexpr int seeds = 400;
  for (const auto method : {points, sobol, rays}) {
    int all_misses = 0;
    int all_runs = 0;
    for (const auto& [text, truth] : awkward_solids()) {
      const field::Formula solid = solid_of(text);
      for (const std::uint64_t samples : {5, 64, method == rays ? 256 : 4096}) {
        int misses = 0;
        for (int seed = 0; seed < seeds; ++seed) {
          const Volume found = measure(solid, {method, samples}, all_runs++);
          misses += std::abs(found.estimate.value - truth) > found.error;
        }
        CAPTURE(text, method, samples);
        CHECK(misses <= 34);  // At a rate of 5%, more has a chance of 0.1%.
        all_misses += misses;
      }
    }
    CAPTURE(method);
    CHECK(all_misses < 0.05 * all_runs);
  }
}

TEST_CASE("stated errors are not much wider than the scatter needs") {
  const field::Formula solid = solid_of("circle(0.8)");
  for (const auto method : {points, sobol, rays}) {
    constexpr int seeds = 200;
    double errors = 0;
    double squares = 0;
    for (int seed = 0; seed < seeds; ++seed) {
      const Volume found = measure(solid, {method, 16'384}, seed);
      errors += found.error;
      squares += std::pow(found.estimate.value - 2 * pi * 0.64, 2);
    }
    CAPTURE(method);
    CHECK_THAT(errors / seeds / std::sqrt(squares / seeds), WithinAbs(2.25, 0.5));
  }
}

TEST_CASE("a share's interval covers 95% or more, by the binomial law") {
  for (const int n : {1, 2, 7, 40, 300}) {
    double worst = 1;
    for (int step = 1; step < 1000; ++step) {
      const double p = step / 1000.0 * step / 1000.0 / 2;
      double covered = 0;
      double chance = std::pow(1 - p, n);
      for (int hits = 0; hits <= n; ++hits) {
        if (!analysis::share_estimate(hits, n).excludes(p)) covered += chance;
        chance *= p / (1 - p) * (n - hits) / (hits + 1);
      }
      worst = std::min(worst, covered);
    }
    CAPTURE(n);
    CHECK(worst >= 0.95);
  }
}

TEST_CASE("samples that all agree still leave an error") {
  for (const auto method : {points, sobol, rays}) {
    const Volume none = measure(solid_of("1"), {method, 1024});
    const Volume all = measure(solid_of("sphere(5)"), {method, 1024});
    CHECK((none.estimate.value == 0 && none.estimate.low == 0 && none.error > 3 * 8.0 / 1024));
    CHECK((all.estimate.value == 8 && all.estimate.high == 8 && all.error > 3 * 8.0 / 1024));
  }
}

TEST_CASE("the bracket holds at every effort, and takes about that effort") {
  for (const auto& [text, truth] : awkward_solids()) {
    const field::Formula solid = solid_of(text);
    for (const std::uint64_t boxes : {1, 7, 100, 3000, 100'000}) {
      CAPTURE(text, boxes);
      const Volume found = measure(solid, {intervals, boxes});
      CHECK(!found.estimate.excludes(truth));
      CHECK(found.samples <= 2 * boxes);
      CHECK(found.samples > boxes / 5);
    }
  }
  const Region odd{{0.1, -0.7, 1e6}, {0.4, 0.2, 1e6 + 0.3}};
  CHECK(!measure(solid_of("-1"), {intervals, 1000}, 0, odd).estimate.excludes(odd.volume()));
  const Volume speck = measure(solid_of("sphere(0.1, 0.2, 0.3, 1e-6)"), {intervals, 100'000});
  CHECK(!speck.estimate.excludes(ball * 1e-18));
  CHECK(speck.error < 0.2 * speck.estimate.value);
}

TEST_CASE("all methods agree with plain evaluation on random formulas") {
  Draws draws(5);
  for (int i = 0; i < 200; ++i) {
    // Lowering drops the primitives' exact forms, which in a random formula are false.
    const field::Formula solid = field::lower(random_formula(draws, 12), field::Goal::values);
    constexpr int count = 2000;
    int hits = 0;
    for (int k = 0; k < count; ++k)
      hits += value_at(solid.nodes, array_of<3>([&](int) { return 2 * draws.uniform() - 1; })) < 0;
    const analysis::Estimate plain = analysis::share_estimate(hits, count);
    for (const auto method : {points, sobol, rays, intervals}) {
      CAPTURE(i, method);
      const Volume found = measure(solid, {method, method == rays ? 256U : 20'000U}, i);
      const double slack = found.error * (method == intervals ? 1 : 2) + 16 * plain.margin();
      CHECK_THAT(found.estimate.value, WithinAbs(8 * plain.value, slack));
    }
  }
}

TEST_CASE("volumes are the same on every instruction set") {
  for (const char* text : {"rotate(cone(0.8, 0.9), 1)", "sphere(0.7) + noise(x, y, z) / 5"}) {
    for (const auto method : {points, sobol, rays, intervals}) {
      const analysis::VolumeOptions options{method, method == rays ? 1024U : 50'000U};
      const Volume best = measure(solid_of(text), options);
      for (const std::string& name : instruction_sets()) {
        CAPTURE(text, method, name);
        use_instruction_set(name);
        const Volume found = measure(solid_of(text), options);
        CHECK((found.estimate.value == best.estimate.value && found.error == best.error));
        CHECK(active_instruction_set() == name);
      }
      use_instruction_set(instruction_sets().front());
    }
  }
}

TEST_CASE("a cell's Sobol points are those of the whole net that lie in it") {
  const solid::SobolNet net(3, 16 * 256, stream_for(1));
  const auto points_in = [&](const solid::Cell& cell, int lane) {
    std::set<Triple> found;
    net.for_blocks(cube, cell, [&](const solid::PointBlock& block, int rows) {
      for (int row = 0; row < rows; ++row)
        found.insert(array_of<3>([&](int axis) { return block.along[axis][row][lane]; }));
    });
    return found;
  };
  for (const int lane : {0, 15}) {
    std::set<Triple> all = points_in({}, lane);
    for (int axis = 0; axis < 3; ++axis) {
      std::set<int> strata;
      for (const Triple& point : all) strata.insert(static_cast<int>((point[axis] + 1) * 128));
      CHECK(strata.size() == 256);
    }
    std::erase_if(all, [](const Triple& p) { return p[0] < 0.5 || p[1] > -0.5 || p[2] < 0; });
    CHECK(all.size() == 8);
    CHECK(points_in({{3U << 30, 0, 1U << 31}, {2, 2, 1}}, lane) == all);
  }
}

TEST_CASE("a solid of quadrics is rewritten with the same inside") {
  Draws draws(2);
  std::vector<std::string> texts{"x^2 + y^2 <= 1 and 0 <= z <= 1",
                                 "length(x, y, z) - 1",
                                 "abs(x) < 1",
                                 "sqrt(x^2 / 4 + y^2 + 0.1) > 0.7",
                                 "max(x, 0) <= 0",
                                 "not (max(x, 0) > 0) and y != 0",
                                 "-2 * min(x, 0) < 0 or z < x * y",
                                 "offset(sphere(0.5), 0.3)",
                                 "sphere(-1)"};
  for (int i = 0; i < 30; ++i) texts.push_back(random_shape(draws, 2));
  for (const std::string& text : texts) {
    CAPTURE(text);
    const std::optional<field::Formula> quadrics = solid::as_quadrics(solid_of(text));
    REQUIRE(quadrics);
    const field::Formula tape = tape_of(text);
    int wrong = 0;
    for (int k = 0; k < 300; ++k) {
      const Triple at = array_of<3>([&](int) { return 2.4 * draws.uniform() - 1.2; });
      wrong += (value_at(tape.nodes, at) < 0) != (value_at(quadrics->nodes, at) < 0);
    }
    CHECK(wrong == 0);
  }
  for (const char* text : {"torus(1, 0.2)", "twist(box(1, 1, 1), 1)", "sqrt(x) - 1", "x * y * z",
                           "offset(box(1, 1, 1), 0.1)", "x / y", "sum(abs(x - i) for i = 1 to 40)"})
    CHECK(!solid::as_quadrics(solid_of(text)));
  CHECK(solid::as_quadrics(solid_of("union(x - i for i = 1 to 30000)")));
}

TEST_CASE("exact rays and searched rays find the same chords") {
  Draws draws(3);
  for (int i = 0; i < 12; ++i) {
    const std::string text = random_shape(draws, 1 + i % 4);
    CAPTURE(text);
    const auto cast = [&](const std::string& form) {
      return solid::ray_volumes(solid_of(form), cube, 1024, i % 3, stream_for(i));
    };
    const solid::RayVolumes exact = cast(text);
    const solid::RayVolumes searched = cast("(" + text + ") * exp(x / 9)");
    CHECK((exact.is_exact && !searched.is_exact));
    // The same rays, with each of their crossings found to 1/256 of their length.
    for (int lane = 0; lane < field::lanes; ++lane)
      CHECK_THAT(searched.repeats.volumes[lane], WithinAbs(exact.repeats.volumes[lane], 0.012));
  }
}

TEST_CASE("rays measure walls far thinner than their spacing") {
  CHECK_THAT(measure(solid_of("abs(z - 0.3) < 1e-9"), {rays, 16}).estimate.value,
             WithinRel(8e-9, 1e-6));
  CHECK_THAT(measure(solid_of("abs(x - 0.3) < 1e-9"), {rays, 16, 0}).estimate.value,
             WithinRel(8e-9, 1e-6));
  const Volume wavy = measure(solid_of("abs(z - 0.3 * sin(5 * x * y)) < 1e-9"), {rays, 4096});
  CHECK(!wavy.has_exact_rays);
  CHECK_THAT(wavy.estimate.value, WithinRel(8e-9, 0.05));
}

TEST_CASE("a solid is cut off if it passes the window, and not if it only touches it") {
  for (const char* text :
       {"x^2 + z^2 <= 1 and y^2 + z^2 <= 1", "box(1, 1, 1)", "max(abs(x), abs(y), abs(z)) <= 1",
        "rotate(sphere(1), 1)", "1", "sqrt(1 - x^2 - y^2 - z^2) - 2", "egg(0.5) + fbm(x, y, z) / 9",
        "x^4 + y^4 + z^4 - x^2 / 2 - 0.4"}) {
    CAPTURE(text);
    CHECK(!solid::is_cut_off(solid_of(text), cube));
  }
  for (const char* text :
       {"circle(0.5)", "-1", "sphere(0.13, 0.21, -0.5, 0.500001)",
        "length(x - 0.31, z + 0.17) < 1e-5", "union(sphere(0.5), sphere(30, -4, 7, 0.1))",
        "box(1, 1.000001, 1)", "sphere(3, 3, 3, 1)"}) {
    CAPTURE(text);
    CHECK(solid::is_cut_off(solid_of(text), cube));
  }
}

}  // namespace ochre
