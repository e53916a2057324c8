#include "analysis/field/moments.hpp"
#include "kernels/field/render.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/formulas.hpp"

namespace ochre::noise {
namespace {

Triple random_point(Draws& draws, double reach) {
  return array_of<3>([&](int) { return reach * (2 * draws.uniform() - 1); });
}

Raster<float> picture(const std::string& text, double reach, Stream stream = {}) {
  return *field::render(formula::compile({text}, {}, stream),
                        {{256, 256}, {-reach, reach, -reach, reach}})
              .values;
}

double correlation(const Raster<float>& a, const Raster<float>& b) {
  const analysis::FieldMoments first = analysis::moments_of(a);
  const analysis::FieldMoments second = analysis::moments_of(b);
  double sum = 0;
  for (std::size_t i = 0; i < a.values.size(); ++i)
    sum += (a.values[i] - first.mean) * (b.values[i] - second.mean);
  return sum / static_cast<double>(a.values.size()) / (first.deviation * second.deviation);
}

}  // namespace

TEST_CASE("each noise keeps to its range and its slope, across cells too, and tiles") {
  const Design design{
      Basis(GENERATE(0, 1, 2, 3)), GENERATE(2, 3), 5,
      GENERATE(std::array<std::uint32_t, 3>{}, std::array<std::uint32_t, 3>{3, 1, 2},
               std::array<std::uint32_t, 3>{1, 8, 5})};
  CAPTURE(design.basis, design.dimensions, design.periods);
  const auto noise = make_noise(design);
  const auto [least, greatest, steepest, reach] = noise->limits;
  const auto at = [&](const Triple& point) { return noise->with_gradient(point).value; };
  Draws draws(1);
  double highest = 0;
  double worst = 0;
  for (int i = 0; i < 20'000; ++i) {
    const Triple point = random_point(draws, 40);
    const Triple step = random_point(draws, 0.03);
    const double value = at(point);
    const double change = at(array_of<3>([&](int k) { return point[k] + step[k]; })) - value;
    const double tiled =
        at(array_of<3>([&](int k) { return point[k] + design.periods[k] * (i % 7 - 3.0); }));
    if (!(value >= least && value <= greatest && std::abs(tiled - value) < 1e-10))
      FAIL(value << " and " << tiled);
    highest = std::max(highest, std::abs(value));
    worst = std::max(worst, std::abs(change) / std::hypot(step[0], step[1], step[2]));
  }
  CHECK(worst <= steepest);
  if (design.periods[0] == 0) {
    CHECK(worst > 0.6 * steepest);
    CHECK(highest > 0.7);
  }
}

TEST_CASE("value and Perlin noise have the variances of their closed forms") {
  // With the fade f, a corner's weight has the mean square w = the integral of f^2 = 181/462.
  // Its product with the offset has the integral of (1 - f)^2 t^2, which is o.
  constexpr double w = 181.0 / 462;
  double o = 0;
  for (int i = 0; i < 1000; ++i) {
    const double t = (i + 0.5) / 1000;
    o += std::pow(t * (1 - t * t * t * (10 - 15 * t + 6 * t * t)), 2) / 1000;
  }
  const auto variance = [](const std::string& text) {
    return std::pow(analysis::moments_of(picture(text, 331.7)).deviation, 2);
  };
  CHECK_THAT(variance("value_noise(x, y)"), WithinRel(4 * w * w / 3, 0.02));
  CHECK_THAT(variance("value_noise(x, y, 0.37 * x + 0.81 * y)"),
             WithinRel(8 * w * w * w / 3, 0.02));
  CHECK_THAT(variance("0.756 * perlin(x, y)"), WithinRel(5 * w * o, 0.02));
  CHECK_THAT(variance("1.5 * perlin(x, y, 0.37 * x + 0.81 * y)"), WithinRel(24 * w * w * o, 0.02));
}

TEST_CASE("Worley noise is the distance to points of density one") {
  // Discs of radius r about them cover pi r^2 of the plane while they seldom overlap.
  const auto share = [](const std::string& text) {
    return static_cast<double>(
               field::render(formula::compile({text}), {{1500, 1500}, {-50, 50, -50, 50}})
                   .mask.count()) /
           1500 / 1500;
  };
  CHECK_THAT(share("worley(x, y) < 0.1"), WithinRel(std::numbers::pi / 100, 0.02));
  CHECK_THAT(share("worley(5 * x, 5 * y, 1.3 * x) < 0.15"),
             WithinRel(4 * std::numbers::pi / 3 * std::pow(0.15, 3), 0.03));
}

TEST_CASE("a noise is alike at negative and at very large coordinates, and differs by seed") {
  const std::string name = GENERATE("perlin", "simplex", "value_noise", "worley");
  const std::string depth = GENERATE("", ", 0.3");
  const auto noise = [&](const std::string& place, const std::string& options = "",
                         Stream stream = {}) {
    return picture(name + "(" + place + depth + options + ")", 60.3, stream);
  };
  CAPTURE(name, depth);
  const Raster<float> near = noise("x + 100, y + 100");
  const analysis::FieldMoments usual = analysis::moments_of(near);
  for (const Raster<float>& other :
       {noise("-100 - x, -100 - y"), noise("y + 100, x + 100"), noise("x + 1e9, y - 1e12"),
        noise("x + 356, y + 100"), noise("x + 100, y + 100", ", seed = 1"),
        noise("x + 100, y + 100", "", {9})}) {
    const analysis::FieldMoments moments = analysis::moments_of(other);
    CHECK_THAT(moments.mean, WithinAbs(usual.mean, 0.02));
    CHECK_THAT(moments.deviation, WithinRel(usual.deviation, 0.04));
    CHECK(std::abs(correlation(near, other)) < 0.05);
  }
}

TEST_CASE("no line of the lattice has one value throughout") {
  constexpr int columns = 1 << 16;
  constexpr int rows = 16;
  const Raster<float> values =
      *field::render(formula::compile({"value_noise(x, y)"}),
                     {{columns, rows}, {-0.5, columns - 0.5, -0.5, rows - 0.5}})
           .values;
  float narrowest = 2;
  for (int column = 0; column < columns; ++column) {
    const auto line = array_of<rows>([&](int row) { return values(row, column); });
    narrowest = std::min(narrowest, std::ranges::max(line) - std::ranges::min(line));
  }
  CHECK(narrowest > 0.1);
}

TEST_CASE("rows that share a cell get the values that they would get alone") {
  for (const std::string call : {"perlin(@, 7 * y", "perlin(@, -90 * y, 0.3",
                                 "value_noise(@, 400 * y, 2.5", "perlin(@, 9 * y, 1, period = 2"}) {
    const auto with = [&](const std::string& x) {
      return picture(std::string(call).replace(call.find('@'), 1, x) + ")", 1);
    };
    CHECK(with("5 * x") == with("5 * x + 0 * y"));
  }
}

TEST_CASE("sums over octaves tile, and keep to their ranges") {
  const field::Formula tiled =
      tape_of("fbm(x, y, period = 2, period_y = 3, basis = simplex) + ridged(x, y, z, period = 1)");
  CHECK_THAT(value_at(tiled.nodes, {0.3, 0.4, 0.5}),
             WithinAbs(value_at(tiled.nodes, {-1.7, 3.4, 1.5}), 1e-12));
  CHECK(picture("fbm(x, y, octaves = 1)", 9) == picture("noise(x, y)", 9));
  CHECK(picture("turbulence(x, y, gain = 0)", 9) == picture("abs(noise(x, y))", 9));
  const analysis::FieldMoments ridges = analysis::moments_of(picture("ridged(x, y)", 30));
  CHECK((ridges.least >= 0 && ridges.greatest <= 1 && ridges.greatest > 0.9));
}

TEST_CASE("the Mandelbrot estimate has the set's area, and brackets known distances") {
  const field::Formula set = tape_of("mandelbrot(x, y, iterations = 3000)");
  const Bitmap mask = field::render(set, {{500, 500}, {-2, 0.5, -1.25, 1.25}}).mask;
  CHECK_THAT(static_cast<double>(mask.count()) * 0.005 * 0.005, WithinAbs(1.5066, 0.006));
  // The tip is at -2.
  for (const double gap : {1e-2, 1e-5, 1e-9}) {
    const double estimate = value_at(set.nodes, {-2 - gap, 0, 0});
    CHECK((estimate <= gap * 1.01 && gap <= 4 * estimate));
  }
}

}  // namespace ochre::noise
