#include <memory>
#include <numbers>

#include "harness/run/runner.hpp"
#include "kernels/instruction_set.hpp"
#include "kernels/terrain/exact.hpp"
#include "kernels/terrain/fourier.hpp"
#include "kernels/terrain/midpoint.hpp"
#include "kernels/terrain/steps.hpp"
#include "kernels/terrain/walk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/terrain.hpp"

namespace ochre::terrain {
namespace {

using Methods = std::vector<std::shared_ptr<Method>>;

Methods all_methods(Size size, double hurst) {
  Methods methods{std::make_shared<Fourier>(size, hurst),
                  std::make_shared<Fourier>(size, hurst, Filter::unaliased, 2.5),
                  std::make_shared<Fourier>(size, hurst, Filter::one_over_f),
                  std::make_shared<StepSum>(size, 300),
                  std::make_shared<Midpoint>(size, hurst, Subdivision::midpoint),
                  std::make_shared<Midpoint>(size, 1, Subdivision::midpoint),
                  std::make_shared<Midpoint>(size, hurst, Subdivision::diamond_square)};
  if (size.rows > 1) methods.push_back(std::make_shared<Stein>(size, hurst));
  if (size.rows == 1) methods.push_back(std::make_shared<DaviesHarte>(size.columns, hurst));
  if (size.rows == 1) methods.push_back(std::make_shared<Walk>(size));
  return methods;
}

/// Checks the mean over many samples against `truth`, to within 4.5 standard errors.
void check_variogram(const Method& method, std::span<const Difference> differences,
                     std::span<const double> truth, int samples) {
  std::vector<Average> averages(differences.size());
  for (int replicate = 0; replicate < samples; ++replicate) {
    const auto measure = [&](const auto& heights) {
      for (std::size_t i = 0; i < averages.size(); ++i)
        averages[i].add(brute_moment(heights, differences[i]));
    };
    std::visit(measure, method.sample(make_stream(1, replicate, "terrain")));
  }
  for (std::size_t i = 0; i < averages.size(); ++i) {
    CAPTURE(differences[i].right, differences[i].down, differences[i].order);
    CHECK(averages[i].error() < 0.04 * truth[i]);
    CHECK_THAT(averages[i].mean(), WithinAbs(truth[i], 4.5 * averages[i].error()));
  }
}

}  // namespace

TEST_CASE("exact terrain has the variogram |h|^2H, on square, odd and rectangular grids") {
  const Size size = GENERATE(Size{16, 16}, Size{17, 17}, Size{29, 7}, Size{6, 23});
  const double hurst = GENERATE(0.05, 0.25, 0.5, 0.75, 0.76, 0.95);
  CAPTURE(size.columns, size.rows, hurst);
  const int wide = size.columns - 1;
  const int tall = size.rows - 1;
  const std::vector<Difference> differences{{1, 0},    {0, 1},    {1, 1},       {-2, 1},
                                            {wide, 0}, {0, tall}, {wide, tall}, {-wide, tall},
                                            {1, 0, 2}, {0, 2, 2}};
  std::vector<double> truth;
  for (const auto& [right, down, order] : differences) {
    const double once = std::pow(right * right + down * down, hurst);
    truth.push_back(order == 1 ? once
                               : 4 * once - std::pow(4 * (right * right + down * down), hurst));
  }
  check_variogram(Stein(size, hurst), differences, truth, 3000);
}

TEST_CASE("an exact profile has the variogram h^2H") {
  const int length = GENERATE(4, 64, 101);
  const double hurst = GENERATE(0.05, 0.3, 0.5, 0.95);
  const std::vector<Difference> differences{{1, 0}, {2, 0}, {length - 1, 0}, {1, 0, 2}};
  const std::vector truth{1.0, std::pow(4, hurst), std::pow(length - 1, 2 * hurst),
                          4 - std::pow(4, hurst)};
  check_variogram(DaviesHarte(length, hurst), differences, truth, 10'000);
}

TEST_CASE("long, smooth exact terrain keeps its finest detail") {
  const double hurst = GENERATE(0.99, 0.9999);
  const double truth = 4 - std::pow(4, hurst);
  CHECK_THAT(brute_moment(sample_of<Profiles>(DaviesHarte(1 << 20, hurst)), {1, 0, 2}),
             WithinRel(truth, 0.01));
  CHECK_THAT(brute_moment(sample_of(Stein({600, 500}, hurst)), {1, 0, 2}), WithinRel(truth, 0.015));
}

TEST_CASE("every method's samples have its expected variogram") {
  const Size size =
      GENERATE(Size{16, 16}, Size{17, 17}, Size{23, 10}, Size{9, 20}, Size{32, 1}, Size{53, 1});
  const double hurst = GENERATE(0.2, 0.8);
  std::vector<Difference> differences{{1, 0}, {3, 0}, {8, 0}, {1, 0, 2}, {3, 0, 2}};
  if (size.rows > 1) differences.insert(differences.end(), {{0, 1}, {0, 5}, {0, 2, 2}});
  int number = 0;
  for (const auto& method : all_methods(size, hurst)) {
    CAPTURE(size.columns, size.rows, hurst, number++);
    check_variogram(*method, differences, method->expected_variogram(differences), 3000);
  }
}

TEST_CASE("a midpoint profile is exact at H = 1/2, at any length") {
  const std::vector<Difference> differences{{1, 0}, {7, 0}, {100, 0}, {33, 0, 2}};
  const Midpoint method({GENERATE(129, 1000, 1'000'003), 1}, 0.5, Subdivision::midpoint);
  const std::vector<double> expected = method.expected_variogram(differences);
  for (std::size_t i = 0; i < expected.size(); ++i)
    CHECK_THAT(expected[i], WithinRel(differences[i].right * differences[i].order, 1e-8));
}

TEST_CASE("the variance at lag 1 is 1, whatever the grid's size") {
  const Size size = GENERATE(Size{129, 129}, Size{1021, 700}, Size{4097, 1});
  const double hurst = GENERATE(0.05, 0.4);
  const std::vector<Difference> steps{{1, 0}, size.rows == 1 ? Difference{1, 0} : Difference{0, 1}};
  const Methods methods = all_methods(size, hurst);
  for (std::size_t i = 0; i < methods.size(); ++i) {
    if (i == 1 || i == 2) continue;  // The textbook's filters lack this property.
    const std::vector<double> axes = methods[i]->expected_variogram(steps);
    CAPTURE(size.columns, hurst, i);
    CHECK_THAT((axes[0] + axes[1]) / 2, WithinAbs(1, 0.01));
  }
}

TEST_CASE("the sampled spectrum is the sum of its aliases") {
  constexpr int period = 14;
  std::array<double, period / 2 + 1> powers{};
  FbmSpectrum(0.5, 1, Filter::aliased).sample<double>(0, period, 1, powers);
  for (int k = 1; k <= period / 2; ++k)
    CHECK_THAT(powers[k],
               WithinRel(1 / std::pow(2 * std::sin(std::numbers::pi * k / period), 2), 1e-5));

  // On a huge torus, the finest differences are those of the endless plane.
  const double hurst = GENERATE(0.01, 0.2, 0.5, 0.9);
  const std::vector<Difference> differences{{1, 0, 2}, {0, 3, 2}};
  const std::vector<double> found = Fourier({2048, 2001}, hurst).expected_variogram(differences);
  CHECK_THAT(found[0], WithinRel(4 - std::pow(4, hurst), 1e-4));
  CHECK_THAT(found[1], WithinRel(4 * std::pow(9, hurst) - std::pow(36, hurst), 1e-4));
}

TEST_CASE("without its aliases, lag 1 has 0.70 of its variance at H = 0.5, and 0.36 at 0.2") {
  const std::array<Difference, 1> step{{{1, 0}}};
  CHECK_THAT(Fourier({256, 256}, 0.5, Filter::unaliased).expected_variogram(step)[0],
             WithinAbs(0.70, 0.01));
  CHECK_THAT(Fourier({256, 256}, 0.2, Filter::unaliased).expected_variogram(step)[0],
             WithinAbs(0.36, 0.01));
}

TEST_CASE("Fourier terrain tiles, unless it is padded") {
  const auto seam = [](const Fourier& method) {
    Average squares;
    for (int replicate = 0; replicate < 100; ++replicate) {
      const Surface surface = sample_of(method, replicate);
      for (int y = 0; y < 50; ++y) squares.add(std::pow(surface(y, 0) - surface(y, 60), 2));
      for (int x = 0; x < 61; ++x) squares.add(std::pow(surface(0, x) - surface(49, x), 2));
    }
    return squares.mean();
  };
  CHECK_THAT(seam(Fourier({61, 50}, 0.5)), WithinAbs(1, 0.1));
  CHECK(seam(Fourier({61, 50}, 0.5, Filter::aliased, 2)) > 20);
}

TEST_CASE("the step-sum is the sum of its steps at each sample") {
  const Size size = GENERATE(Size{4, 4}, Size{37, 70}, Size{100, 33});
  const StepSum method(
      size, 501, GENERATE(LineRule::invariant, LineRule::point_and_angle, LineRule::two_points));
  const std::vector<StepSum::Line> lines = method.lines(make_stream(7, 0, "terrain"));
  Raster<int> sums(size);
  for (int y = 0; y < size.rows; ++y) {
    for (int x = 0; x < size.columns; ++x) {
      for (const auto& [start, slope, sign] : lines)
        sums(y, x) += x >= start + slope * y ? sign : -sign;
    }
  }
  const Surface surface = sample_of(method);
  const float height = surface(0, 0) / static_cast<float>(sums(0, 0));
  CHECK(height > 0);
  for (std::size_t i = 0; i < size.pixels(); ++i)
    REQUIRE_THAT(surface.values[i], WithinRel(height * static_cast<float>(sums.values[i]), 1e-6F));
}

TEST_CASE("the coordinates of a Brownian path are independent") {
  const auto path = sample_of<Profiles>(Walk({100'000, 3}));
  for (int one = 0; one < 3; ++one) {
    for (int other = 0; other <= one; ++other) {
      Average products;
      for (int i = 1; i < path.size.columns; ++i)
        products.add((path(one, i) - path(one, i - 1)) * (path(other, i) - path(other, i - 1)));
      CHECK_THAT(products.mean(), WithinAbs(one == other ? 1 : 0, 4 * products.error()));
    }
  }
}

TEST_CASE("terrain has the same bits on any number of threads, and any instruction set") {
  const Size size = GENERATE(Size{1030, 777}, Size{100'003, 1});
  const auto samples = [&](int threads) {
    std::vector<Heights> made;
    with_threads(threads, [&] {
      for (const auto& method : all_methods(size, 0.7)) made.push_back(method->sample({3}));
    });
    return made;
  };
  const std::vector<Heights> first = samples(1);
  CHECK((samples(2) == first));
  CHECK((samples(7) == first));
  for (const std::string& name : instruction_sets()) {
    use_instruction_set(name);
    CHECK(active_instruction_set() == name);
    CHECK((samples(1) == first));
  }
  use_instruction_set(instruction_sets().front());
}

}  // namespace ochre::terrain
