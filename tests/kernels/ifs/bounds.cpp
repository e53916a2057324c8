#include "kernels/ifs/bounds.hpp"

#include <numbers>

#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/hit_counter.hpp"
#include "kernels/ifs/similarity.hpp"
#include "kernels/ifs/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/ifs.hpp"

namespace ochre::ifs {
namespace {

void check_box(const std::vector<Affine>& maps, const Window& truth) {
  const Window box = outline(maps, prove_contraction(maps).value(), 1e-9).box;
  CHECK_THAT(box.xmin, WithinAbs(truth.xmin, 1e-8));
  CHECK_THAT(box.xmax, WithinAbs(truth.xmax, 1e-8));
  CHECK_THAT(box.ymin, WithinAbs(truth.ymin, 1e-8));
  CHECK_THAT(box.ymax, WithinAbs(truth.ymax, 1e-8));
}

std::uint64_t points_outside(const System& system, Size size) {
  constexpr std::uint64_t iterations = 200'000;
  const Orbit orbit = orbit_of(system, fitted_grid(system, size));
  HitCounter counter(orbit);
  counter.advance_to(iterations);
  return iterations - counter.inside();
}

}  // namespace

TEST_CASE("bounding boxes match closed forms") {
  check_box(built_in("dragon").maps, {-1.0 / 3, 7.0 / 6, -1.0 / 3, 2.0 / 3});
  check_box(built_in("levy").maps, {-0.5, 1.5, -0.25, 1});
  check_box(built_in("koch").maps, {0, 1, 0, std::numbers::sqrt3 / 6});
  check_box(built_in("mcmullen").maps, {0, 1, 0, 2.0 / 3});
}

TEST_CASE("a system that contracts only after several steps is bounded") {
  // Two steps scale by 0.4 and add at most 1 to x.
  const std::vector<Affine> maps{{0, 2, 0.2, 0, 0, 0}, {0, 2, 0.2, 0, 1, 0}};
  check_box(maps, {0, 1 / 0.6, 0, 0.2 / 0.6});
  CHECK(prove_contraction(std::vector<Affine>{{0.9, 5, 0, 0.9, 0, 0}, {0.01, 0, 0, 0.01, 1, 1}}));
  CHECK(prove_contraction(std::vector<Affine>{{0.9, 0.5, 0, 0.9, 0, 0}, {0.9, 0.5, 0, 0.9, 1, 1}}));
  CHECK_FALSE(
      prove_contraction(std::vector{similarity(0.1, 0, {0, 0}), similarity(1.1, 0, {1, 0})}));
}

TEST_CASE("the default window of a tiling is the unit square itself") {
  const std::string name = GENERATE("gasket", "carpet", "dust", "square", "vicsek");
  const int side = GENERATE(1, 27, 256, 1000);
  CAPTURE(name, side);
  CHECK(fitted_grid(built_in(name), {side, side}).window == unit_square);
}

TEST_CASE("the default window holds the orbit, even one that hugs a fixed point") {
  const Size size = GENERATE(Size{1, 1}, Size{100, 100}, Size{243, 64}, Size{7, 512});
  std::vector<System> systems{
      {{{0.2, 0, 0, 0.2, 0, 0}, {0.2, 0, 0, 0.2, 0.8, 0.8}}, {}},
      {{{-0.5, 0, 0, 0.5, 0.5, 0}, {-0.5, 0, 0, -0.5, 1, 1}, {0, 0.5, 0.5, 0, 0, 0.5}}, {}},
      {{{0.5, 0, 0, 0.5, 0, 0}, {0, 0, 0, 0.5, 1, 0.5}}, {}},      // Lies along its right edge.
      {{{0.3, 0, 0, 0.3, 0, 2.1}, {0.3, 0, 0, 0.3, 1, 2.1}}, {}},  // Flat.
      {{similarity(0.5, 20, {1e6, -3})}, {}}};                     // One point.
  systems.push_back({{similarity(0.7, 45, {0, 0}), similarity(0.7, 135, {1e-200, 0})}, {}});
  for (const NamedSystem& entry : catalog()) systems.push_back(entry.system);
  for (std::uint32_t seed = 0; seed < 10; ++seed) systems.push_back(random_system(seed, 4));
  for (const System& system : systems) {
    for (std::size_t favourite = 0; favourite < system.maps.size(); ++favourite) {
      std::vector<double> weights(system.maps.size(), 1);
      weights[favourite] = 200;
      CAPTURE(&system - systems.data(), favourite, size.columns, size.rows);
      CHECK(points_outside(weighted(system, weights), size) == 0);
    }
  }
}

TEST_CASE("the default window has square pixels, and the attractor reaches two opposite edges") {
  const System system = random_system(GENERATE(range(0, 20)), 4);
  const Size size{90, 60};
  const Grid grid = fitted_grid(system, size);
  CHECK_THAT(grid.window.width() / size.columns, WithinRel(grid.window.height() / size.rows, 1e-9));

  const Support support = find_support(dynamics_of(system), grid);
  std::vector<int> in_column(size.columns);
  std::vector<int> in_row(size.rows);
  for (int row = 0; row < size.rows; ++row) {
    for (int column = 0; column < size.columns; ++column) {
      in_row[row] += support.mask(row, column);
      in_column[column] += support.mask(row, column);
    }
  }
  CHECK(in_column.front() * in_column.back() + in_row.front() * in_row.back() > 0);
}

}  // namespace ochre::ifs
