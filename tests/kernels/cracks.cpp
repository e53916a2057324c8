#include <numbers>
#include <set>

#include "analysis/cracks/measures.hpp"
#include "kernels/cracks/carving.hpp"
#include "kernels/cracks/folding.hpp"
#include "kernels/cracks/resampling.hpp"
#include "kernels/cracks/retouching.hpp"
#include "kernels/cracks/voronoi.hpp"
#include "kernels/instruction_set.hpp"
#include "kernels/terrain/fourier.hpp"
#include "kernels/terrain/midpoint.hpp"
#include "tests/support/catch.hpp"

namespace ochre::cracks {
namespace {

using analysis::Geometry;
using analysis::measure_network;
using analysis::spread_of;

constexpr std::array distributions{Distribution::uniform, Distribution::centered,
                                   Distribution::regular, Distribution::rectangular};

Influence rough(Size size, double strength, std::uint64_t key = 7) {
  return {std::get<Surface>(terrain::Fourier(size, 0.5).sample({key})), strength};
}

Labels nearest_seeds(const Seeds& seeds, const Labels* parents = nullptr) {
  const auto [columns, rows] = seeds.size;
  Labels labels(seeds.size);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      double least = HUGE_VAL;
      for (std::uint32_t i = 0; i < seeds.points.size(); ++i) {
        if (parents != nullptr && parents->values[seeds.pixel(i)] != (*parents)(row, column))
          continue;
        const double x = std::abs(column + 0.5 - seeds.points[i].x);
        const double y = std::abs(row + 0.5 - seeds.points[i].y);
        const double squared =
            std::pow(std::min(x, columns - x), 2) + std::pow(std::min(y, rows - y), 2);
        if (squared < least) labels(row, column) = i;
        least = std::min(least, squared);
      }
    }
  }
  return labels;
}

/// Connected pieces of equal value on the torus, among the pixels that `counts`.
template <class T, class Counts>
std::size_t pieces(const Raster<T>& field, bool joins_corners, const Counts& counts) {
  const auto [columns, rows] = field.size;
  Raster<std::uint8_t> seen(field.size);
  std::size_t found = 0;
  for (int start = 0; start < columns * rows; ++start) {
    if (seen.values[start] != 0 || !counts(field.values[start])) continue;
    ++found;
    for (std::vector stack{start}; !stack.empty();) {
      const int pixel = stack.back();
      stack.pop_back();
      for (int way = 0; way < 9; ++way) {
        if (way % 2 == 0 && !joins_corners) continue;
        const int next = wrapped(pixel / columns + way / 3 - 1, rows) * columns +
                         wrapped(pixel % columns + way % 3 - 1, columns);
        if (field.values[next] == field.values[start] && std::exchange(seen.values[next], 1) == 0)
          stack.push_back(next);
      }
    }
  }
  return found;
}

bool is_zero(float height) { return height == 0; }

double share_differing(const Labels& one, const Labels& other) {
  double count = 0;
  for (std::size_t i = 0; i < one.values.size(); ++i) count += one.values[i] != other.values[i];
  return count / static_cast<double>(one.values.size());
}

}  // namespace

TEST_CASE("with no noise, each pixel has the nearest seed on the torus, within its parent") {
  const auto [size, spacing] =
      GENERATE(std::pair{Size{97, 70}, 9.0}, std::pair{Size{40, 33}, 2.0},
               std::pair{Size{300, 5}, 25.0}, std::pair{Size{64, 90}, 70.0});
  for (const Distribution distribution : distributions) {
    const Scatter scatter{size, spacing, distribution, spacing > 5 ? 1.0 : 0.0, {3}};
    const Seeds seeds = scattered(scatter);
    const Labels labels = voronoi(seeds);
    CHECK(labels == nearest_seeds(seeds));
    CHECK(std::set(labels.values.begin(), labels.values.end()).size() == seeds.points.size());
    if (distribution == Distribution::rectangular) continue;
    const Network network = crack({scatter, 2});
    CHECK(network[1].labels == nearest_seeds(network[1].seeds, &network[0].labels));
  }
}

TEST_CASE("on even ground, both floods give the Voronoi diagram with no bias to the axes") {
  const Seeds seeds = scattered({.size = {400, 300}, .spacing = 60, .stream = {5}});
  const Surface even(seeds.size, 1);
  CHECK(share_differing(flood(seeds, {even}, Method::pointwise), voronoi(seeds)) < 1e-3);
  CHECK(share_differing(flood(seeds, {even}, Method::path), voronoi(seeds)) < 2e-3);
}

TEST_CASE("cheapest paths refract as Snell's law has it") {
  // The lower half costs twice as much, and has one of two seeds.
  const Seeds seeds{{300, 300}, 100, {{130.5, 110.5}, {160.5, 190.5}}};
  Surface slowness(seeds.size, 1);
  std::fill(&slowness(150, 0), &slowness(299, 299) + 1, 2.0F);
  const Labels labels = flood(seeds, {slowness}, Method::path);
  for (int row = 151; row < 220; row += 3) {
    for (int column = 80; column < 220; column += 3) {
      const Point pixel{column + 0.5, row + 0.5};
      double refracted = HUGE_VAL;
      for (int x = 0; x < 300; ++x)
        refracted = std::min(
            refracted, std::hypot(x - 130.5, 39.5) + 2 * std::hypot(pixel.x - x, pixel.y - 150));
      const double direct = 2 * std::hypot(pixel.x - 160.5, pixel.y - 190.5);
      if (std::abs(refracted - direct) > 1.5) REQUIRE(labels(row, column) == (direct < refracted));
    }
  }
}

TEST_CASE("noisy cells are connected and nested, and their cracks are one piece") {
  const Method method = GENERATE(Method::pointwise, Method::path);
  const Size size{190, 260};
  for (const Distribution distribution : distributions) {
    const Network network = crack({{size, 20, distribution, 1, {11}}, 2, method, rough(size, 1)});
    for (const Level& level : network)
      CHECK(pieces(level.labels, false, [](auto) { return true; }) == level.seeds.points.size());
    const Level& fine = network.back();
    Labels parents = fine.labels;
    for (std::uint32_t& label : parents.values)
      label = network[0].labels.values[fine.seeds.pixel(label)];
    CHECK(parents == network[0].labels);
    CHECK(pieces(carved(network, {1, 1}, 0), true, is_zero) == 1);
    CHECK(spread_of(measure_network(fine, Geometry::any).sides).mean == 6);
  }
}

TEST_CASE("cracks favour no row or column, at the seam or between strips") {
  const Size size{256, 256};
  std::array<double, 2> by_kind{};
  const terrain::Midpoint hills(with_overlap(size), 0.5, terrain::Subdivision::diamond_square);
  for (std::uint64_t key = 0; key < 40; ++key) {
    const Influence noise{folded(std::get<Surface>(hills.sample({key})), size), 1};
    REQUIRE(tiles(noise.heights));
    REQUIRE_FALSE(tiles(std::get<Surface>(hills.sample({key}))));
    const Labels labels =
        crack({{.size = size, .spacing = 16, .stream = {~key}}, 1, Method::pointwise, noise})[0]
            .labels;
    for (int i = 0; i < 256; ++i) {
      for (int j = 0; j < 256; ++j) {
        by_kind[i % 64 == 63] += labels(i, j) != labels((i + 1) % 256, j);
        by_kind[i == 255] += labels(j, i) != labels(j, (i + 1) % 256);
      }
    }
  }
  CHECK_THAT(by_kind[1] / 5, WithinRel(by_kind[0] / 507, 0.08));
}

TEST_CASE("cracks are the same on every instruction set") {
  const Size size{150, 140};
  const Fracture noisy{{size, 14}, 2, Method::pointwise, rough(size, 0.7)};
  const auto made = [&] {
    return std::pair(carved(crack(noisy), {1, 5}, 0.5), carved(crack({{size, 14}, 2}), {2, 2}, 0));
  };
  const auto best = made();
  for (const std::string& name : instruction_sets()) {
    use_instruction_set(name);
    CHECK(active_instruction_set() == name);
    CHECK(made() == best);
  }
  use_instruction_set(instruction_sets().front());
}

TEST_CASE("a crack is as wide as asked, and plates rise with the square of the distance") {
  const auto across = [](const Network& network, Width width) {
    const Surface heights = carved(network, width, 0);
    return std::count(&heights(8, 0), &heights(9, 0), 0.0F);
  };
  const Seeds pair{{100, 16}, 40, {{10.5, 8.5}, {30.5, 8.5}}};
  const Network two{{pair, voronoi(pair)}};
  for (const int width : {0, 1, 2, 3, 8})
    CHECK(across(two, {1.0 * width, 1.0 * width}) == 2 * width);
  // One crack is a quarter of a spacing from the seeds, and the other a whole one.
  CHECK(across(two, {2, 10}) == 4 + 10);
  CHECK(carved(two, {0, 0}, 0.5)(8, 50) == 1.125F);

  const Network many = crack({{{500, 500}, 80}});
  const Surface heights = carved(many, {4, 4}, 0);
  CHECK_THAT(static_cast<double>(std::ranges::count(heights.values, 0)),
             WithinRel(4 * measure_network(many[0], Geometry::convex).length, 0.06));
}

TEST_CASE("random cells have the statistics of the Poisson-Voronoi diagram") {
  const Size size{2400, 2400};
  std::vector<double> sides;
  std::vector<double> areas;
  std::vector<double> angles;
  double length = 0;
  for (std::uint64_t key = 0; key < 4; ++key) {
    const auto found = measure_network(crack({{.size = size, .spacing = 40, .stream = {key}}})[0],
                                       Geometry::voronoi);
    sides.insert(sides.end(), found.sides.begin(), found.sides.end());
    areas.insert(areas.end(), found.areas.begin(), found.areas.end());
    angles.insert(angles.end(), found.angles.begin(), found.angles.end());
    length += found.length / 4;
    CHECK_THAT(found.tortuosity, WithinAbs(1, 1e-3));
  }
  // About three standard errors, for 14,400 cells.
  CHECK_THAT(spread_of(sides).mean, WithinAbs(6, 0.005));
  CHECK_THAT(spread_of(sides).variance, WithinAbs(1.781, 0.07));
  CHECK_THAT(analysis::shares_in_bins(sides, 5.5, 1, 1)[0], WithinAbs(0.295, 0.012));
  CHECK_THAT(spread_of(areas).variance, WithinAbs(0.280, 0.015));
  CHECK_THAT(length, WithinRel(2.0 * 2400 * 2400 / 40, 0.005));
  // A junction's angles are the supplements of a Delaunay triangle's.
  const double pi = std::numbers::pi;
  CHECK_THAT(std::sqrt(spread_of(angles).variance),
             WithinAbs(std::sqrt(pi * pi / 9 - 5.0 / 6) * 180 / pi, 0.6));
}

TEST_CASE("hexagons, bricks and a disc have their true lengths and angles") {
  // Square pitch p: two upright sides of 3p/4 and four slanted ones of p sqrt(5)/4.
  const auto hexagons =
      measure_network(crack({{{600, 600}, 100, Distribution::regular}})[0], Geometry::convex);
  CHECK(std::ranges::count(hexagons.sides, 6) == 36);
  CHECK_THAT(hexagons.length, WithinRel(3600 * (0.75 + std::sqrt(5) / 2), 0.005));
  for (const double angle : hexagons.angles)
    CHECK_THAT(angle, WithinAbs(116.57, 0.5) || WithinAbs(126.87, 0.5));
  CHECK(hexagons.angles.size() == 6 * 36);

  const auto bricks = measure_network(crack({{{600, 600}, 100, Distribution::rectangular, 1}})[0],
                                      Geometry::convex);
  CHECK(bricks.length == 2 * 6 * 600);
  for (const double angle : bricks.angles)
    CHECK_THAT(angle, WithinAbs(90, 1e-9) || WithinAbs(180, 1e-9));

  Level disc{{{300, 300}, 200, {{0.5, 0.5}, {150.5, 150.5}}}, Labels({300, 300})};
  for (int i = 0; i < 300 * 300; ++i)
    disc.labels.values[i] = std::hypot(i % 300 - 150, std::floor(i / 300.0) - 150) < 120;
  CHECK_THAT(measure_network(disc, Geometry::any).length, WithinRel(240 * std::numbers::pi, 0.005));
}

TEST_CASE("cracks follow a ring that guides them") {
  const Size size{200, 200};
  Influence ring{Surface(size), 0};
  for (int i = 0; i < 200 * 200; ++i)
    ring.heights.values[i] =
        std::abs(std::hypot(i % 200 - 100, std::floor(i / 200.0) - 100) - 60) < 1.5 ? 1 : 0;
  Fracture fracture{
      {size, 20}, 1, GENERATE(Method::pointwise, Method::path), rough(size, 0.3), ring};
  const auto measured = [&] { return analysis::measure_guide(crack(fracture)[0], ring.heights); };
  CHECK_THAT(measured().followed, WithinAbs(measured().by_chance, 0.15));
  fracture.guide->strength = 1;
  CHECK(measured().followed > 0.98);
}

TEST_CASE("retouching steps do what they say") {
  const auto after = [](Surface field, Retouch::Kind kind, double amount) {
    retouch(field, {kind, amount});
    return field;
  };
  using enum Retouch::Kind;
  Surface ramp({4, 1});
  ramp.values = {2, 3, 4, 6};
  CHECK(after(ramp, invert, 0).values == Buffer<float>{6, 5, 4, 2});
  CHECK(after(ramp, threshold, 0.5).values == Buffer<float>{4, 4, 4, 6});
  CHECK(after(ramp, contrast, 1).values == Buffer<float>{0, 0.25, 0.5, 1});
  CHECK(after(ramp, contrast, 4).values == Buffer<float>{0, 0, 0.5, 1});

  Surface spike({30, 20});
  spike(0, 0) = 1;
  const Surface bell = after(spike, smooth, 2);
  CHECK_THAT(bell(19, 28), WithinRel(std::exp(-5.0 / 8) / (8 * std::numbers::pi), 0.005));
  CHECK(bell(19, 28) == bell(1, 2));

  const Surface blobs = rough({120, 90}, 1).heights;
  const auto [low, high] = std::ranges::minmax(blobs.values);
  Surface mask = blobs;
  for (float& height : mask.values) height = height > low + (high - low) / 2 ? 1 : 0;
  const Surface lines = after(mask, crest, 0.5);
  const auto is_set = [](float height) { return height > 0; };
  CHECK(pieces(lines, true, is_set) == pieces(mask, true, is_set));
  CHECK(pieces(lines, false, is_zero) == pieces(mask, false, is_zero));

  Surface band({30, 20});
  std::fill(&band(5, 0), &band(12, 0), 1.0F);
  const Surface line = after(band, crest, 0.5);
  CHECK(line.nonzero() == 30);
  CHECK(std::count(&line(8, 0), &line(9, 0), 1.0F) == 30);
}

}  // namespace ochre::cracks
