#include <algorithm>
#include <functional>
#include <numbers>
#include <numeric>

#include "analysis/field/edge.hpp"
#include "analysis/field/edge_dimension.hpp"
#include "analysis/field/moments.hpp"
#include "analysis/field/perimeter.hpp"
#include "analysis/field/pieces.hpp"
#include "analysis/field/spectrum.hpp"
#include "analysis/field/symmetry.hpp"
#include "analysis/hits/boxes.hpp"
#include "analysis/statistics/line_fit.hpp"
#include "analysis/terrain/radial_spectrum.hpp"
#include "harness/run/runner.hpp"
#include "kernels/instruction_set.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"

namespace ochre::analysis {
namespace {

using Formula = std::function<double(double x, double y)>;
using std::numbers::pi;

constexpr Window square{-1, 1, -1, 1};

Raster<float> sampled(Size size, const Formula& formula, Window window = square) {
  Raster<float> values(size);
  for (int row = 0; row < size.rows; ++row) {
    for (int column = 0; column < size.columns; ++column)
      values(row, column) =
          static_cast<float>(formula(window.xmin + (column + 0.5) * window.width() / size.columns,
                                     window.ymax - (row + 0.5) * window.height() / size.rows));
  }
  return values;
}

Bitmap mask_of(Size size, const Formula& formula) {
  return Bitmap::where_negative(sampled(size, formula));
}

Formula disc(double radius) {
  return [=](double x, double y) { return std::hypot(x - 0.013, y + 0.021) - radius; };
}

/// White noise that is negative at a share of the pixels.
Formula speckle(double share) {
  return [=, draws = Draws(1)](double, double) mutable { return draws.uniform() - share; };
}

/// Of every density, with widths on both sides of a word's end.
std::vector<Bitmap> random_masks() {
  std::vector<Bitmap> masks;
  for (const Size size : {Size{1, 1},
                          {1, 40},
                          {70, 1},
                          {5, 300},
                          {63, 9},
                          {64, 64},
                          {65, 8},
                          {128, 31},
                          {201, 150}}) {
    for (const double share : {0.0, 0.1, 0.4, 0.6, 0.95, 1.0})
      masks.push_back(mask_of(size, speckle(share)));
  }
  return masks;
}

Pieces flooded(const Bitmap& mask) {
  const Size size = mask.size();
  Raster<std::uint8_t> seen(size);
  Pieces pieces;
  for (int start = 0; start < size.columns * size.rows; ++start) {
    if (std::exchange(seen.values[start], 1) != 0) continue;
    const bool is_inside = mask(start / size.columns, start % size.columns);
    bool reaches_border = false;
    std::vector<int> piece{start};
    for (std::size_t i = 0; i < piece.size(); ++i) {
      for (int step = 0; step < 9; ++step) {
        if (!is_inside && step % 2 == 0) continue;
        const int row = piece[i] / size.columns + step / 3 - 1;
        const int column = piece[i] % size.columns + step % 3 - 1;
        if (row < 0 || row == size.rows || column < 0 || column == size.columns) {
          reaches_border = true;
        } else if (mask(row, column) == is_inside && std::exchange(seen(row, column), 1) == 0) {
          piece.push_back(row * size.columns + column);
        }
      }
    }
    if (is_inside) {
      ++pieces.count;
      pieces.largest = std::max<std::int64_t>(pieces.largest, std::ssize(piece));
    } else if (!reaches_border) {
      ++pieces.holes;
    }
  }
  return pieces;
}

/// Negative below Koch's curve from (0, 0) to (1, 0).
double koch(double x, double y) {
  for (int level = 0; level < 12; ++level) {
    // Fold the four copies onto the first, and enlarge it.
    x = 0.5 - std::abs(x - 0.5);
    const double past = std::max((x - 1.0 / 3) * std::sqrt(0.75) + y / 2, 0.0);
    x = 3 * (x - past * std::sqrt(3.0));
    y = 3 * (y - past);
  }
  return y;
}

Formula wave(double frequency, double degrees) {
  return [=](double x, double y) {
    const double angle = degrees * pi / 180;
    return std::sin(2 * pi * frequency * (x * std::cos(angle) + y * std::sin(angle)));
  };
}

bool are_missing(const std::vector<double>& values) {
  return !values.empty() && std::ranges::all_of(values, [](double x) { return std::isnan(x); });
}

}  // namespace

TEST_CASE("a bitmap holds the negative values, as bits, bytes and a count") {
  Raster<float> values = sampled({GENERATE(7, 64, 203), 5}, speckle(0.5));
  std::ranges::copy(std::array{-NAN, -0.0F, -INFINITY, INFINITY}, values.values.begin());
  Raster<std::uint8_t> expected(values.size);
  std::ranges::transform(values.values, expected.values.begin(), [](float x) { return x < 0; });
  const Bitmap mask = Bitmap::where_negative(values);
  CHECK((mask.bytes() == expected));
  CHECK(mask.count() == expected.nonzero());
}

TEST_CASE("pieces and holes are those that flooding finds") {
  for (const Bitmap& mask : random_masks()) CHECK((pieces_of(mask) == flooded(mask)));
}

TEST_CASE("a checkerboard is one piece, with a hole at each inner blank") {
  const auto board = [](double x, double y) {
    return std::sin(50 * pi * x) * std::sin(50 * pi * y);
  };
  CHECK((pieces_of(mask_of({100, 100}, board)) == Pieces{1, 98 * 98 / 2, 5000}));
}

TEST_CASE("mirror symmetry is the intersection over the union, pixel by pixel") {
  for (const Bitmap& mask : random_masks()) {
    const Size size = mask.size();
    const auto jaccard = [&](bool flips_columns) {
      double both = 0;
      double either = 0;
      for (int row = 0; row < size.rows; ++row) {
        for (int column = 0; column < size.columns; ++column) {
          const bool image = flips_columns ? mask(row, size.columns - 1 - column)
                                           : mask(size.rows - 1 - row, column);
          both += mask(row, column) && image;
          either += mask(row, column) || image;
        }
      }
      return both / either;
    };
    const auto [left_right, top_bottom] = mirror_symmetry(mask);
    if (mask.count() == 0) {
      CHECK(are_missing({left_right, top_bottom}));
    } else {
      CHECK(left_right == jaccard(true));
      CHECK(top_bottom == jaccard(false));
    }
  }
}

TEST_CASE("the edge is where four neighbours differ") {
  for (const Bitmap& mask : random_masks()) {
    const auto [columns, rows] = mask.size();
    Bitmap expected(mask.size());
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        const int below = std::min(row + 1, rows - 1);
        const int right = std::min(column + 1, columns - 1);
        const int inside =
            mask(row, column) + mask(row, right) + mask(below, column) + mask(below, right);
        if (inside % 4 != 0) expected.set(row, column);
      }
    }
    CHECK((edge_of(mask) == expected));
  }
}

TEST_CASE("edges have their known dimensions, whatever the size") {
  const Size size = GENERATE(Size{512, 512}, Size{729, 729}, Size{1031, 517});
  CAPTURE(size.columns);
  const auto dimension = [&](const Formula& formula) {
    return edge_dimension(mask_of(size, formula)).estimate.value;
  };
  CHECK_THAT(dimension([](double, double y) { return y; }), WithinAbs(1, 1e-12));
  CHECK_THAT(dimension(disc(0.8)), WithinAbs(1, 0.02));
  CHECK_THAT(dimension(disc(0.2)), WithinAbs(1, 0.04));
  CHECK_THAT(dimension(speckle(0.5)), WithinAbs(2, 0.01));
  CHECK(are_missing({dimension(speckle(0)), dimension(speckle(1))}));
}

TEST_CASE("self-similar edges have their similarity dimensions") {
  // Each dot's edge lies within one of the finest boxes.
  Bitmap gasket({1024, 1024});
  for (int row = 0; row < 256; ++row) {
    for (int column = 0; column < 256; ++column)
      if ((row & column) == 0) gasket.set(4 * row + 1, 4 * column + 1);
  }
  const Dimension dimension = edge_dimension(gasket);
  CHECK_THAT(dimension.estimate.value, WithinAbs(std::log2(3), 1e-12));
  CHECK(dimension.finest == 4);
  CHECK(dimension.coarsest == 32);

  const auto coast = [](double x, double y) { return koch((x + 1) / 2, (y + 0.3) / 2); };
  CHECK_THAT(edge_dimension(mask_of({729, 729}, coast)).estimate.value,
             WithinAbs(std::log(4) / std::log(3), 0.04));
}

TEST_CASE("the edge's dimension is the slope of its boxes, counted one by one") {
  const Size size = GENERATE(Size{128, 128}, Size{243, 243}, Size{331, 150});
  const Bitmap mask = mask_of(size, speckle(0.003));
  const Bitmap edge = edge_of(mask);
  const Dimension dimension = edge_dimension(mask);
  const Raster<std::uint64_t> cells = edge.bytes().as<std::uint64_t>();
  std::vector<double> scales;
  std::vector<double> log_counts;
  for_each_box_side(cells, [&](int side, const Raster<std::uint64_t>& boxes) {
    if (side < dimension.finest || side > dimension.coarsest) return;
    scales.push_back(std::log(boxes.size.columns));
    log_counts.push_back(std::log(boxes.nonzero()));
  });
  CHECK(scales.size() == 3);
  CHECK_THAT(dimension.estimate.value, WithinAbs(slope(scales, log_counts), 1e-12));
  CHECK(std::isnan(edge_dimension(mask_of({9, 9}, disc(0.5))).estimate.value));
}

TEST_CASE("a circle's perimeter converges as the square of the pixel, square or not") {
  const int columns = GENERATE(50, 200, 800);
  for (const Size size : {Size{columns, columns}, Size{columns, 3 * columns}})
    CHECK_THAT(perimeter(sampled(size, disc(0.7)), square),
               WithinRel(1.4 * pi, 1.0 / columns / columns));
}

TEST_CASE("straight contours are exact, through zeros, infinities and NaN") {
  const Window window{-3, 3, -1, 1};
  const auto length = [&](Size size, const Formula& formula) {
    return perimeter(sampled(size, formula, window), window);
  };
  const auto near = [](double expected) { return WithinAbs(expected, 1e-6); };
  CHECK_THAT(length({65, 9}, [](double x, double) { return x; }), near(2));
  CHECK_THAT(length({65, 9}, [](double, double y) { return y - 0.3; }), near(6));
  CHECK_THAT(length({8, 1}, [](double x, double) { return x; }), near(2));
  CHECK_THAT(length({2, 2}, [](double x, double) { return 2e38 * x; }), near(2));
  // The diamond's sides pass through pixel centres.
  const auto diamond = [](double x, double y) { return std::abs(x) + 3 * std::abs(y) - 2; };
  CHECK_THAT(length({9, 9}, diamond), near(4 * std::hypot(2, 2.0 / 3)));
  for (const double inside : {-1.0, -HUGE_VAL}) {
    for (const double outside : {double{NAN}, HUGE_VAL})
      CHECK_THAT(length({64, 8}, [=](double, double y) { return y < 0 ? inside : outside; }),
                 near(6));
  }
  for (const double constant : {-1.0, 0.0, double{NAN}})
    CHECK(length({8, 8}, [=](double, double) { return constant; }) == 0);
}

TEST_CASE("at a saddle the contour keeps to its branches") {
  const double sign = GENERATE(-1, 1);
  const auto hyperbola = [=](double x, double y) { return sign * x * y - 0.125; };
  // Each branch cuts a corner from (0.25, 0.5) to (0.5, 0.25), and has two ends in the margin.
  CHECK_THAT(perimeter(sampled({2, 2}, hyperbola), square),
             WithinRel(2 * (std::hypot(0.25, 0.25) + 1)));
}

TEST_CASE("moments are those of the finite values, even far from zero") {
  const double level = GENERATE(0, -1e6, 1e7);
  const Size size = GENERATE(Size{3, 4}, Size{131, 40});
  Raster<float> values = sampled(size, speckle(0.5));
  for (float& value : values.values) value = static_cast<float>(level + 8 * value);
  std::ranges::copy(std::array{NAN, -INFINITY, INFINITY, -NAN}, values.values.begin());
  const std::vector<double> finite(values.values.begin() + 4, values.values.end());
  const double mean = std::accumulate(finite.begin(), finite.end(), 0.0) / finite.size();
  double squares = 0;
  for (const double value : finite) squares += (value - mean) * (value - mean);

  const FieldMoments moments = moments_of(values);
  CHECK(moments.least == std::ranges::min(finite));
  CHECK(moments.greatest == std::ranges::max(finite));
  CHECK_THAT(moments.mean, WithinRel(mean, 1e-12));
  CHECK_THAT(moments.deviation, WithinRel(std::sqrt(squares / finite.size()), 1e-12));
  CHECK(moments.finite == std::ssize(finite));
  CHECK(moments.nans == 2);

  const FieldMoments none = moments_of(Raster<float>(size, INFINITY));
  CHECK(are_missing({none.least, none.greatest, none.mean, none.deviation}));
  CHECK(none.nans == 0);
}

TEST_CASE("a wave's spectrum has its frequency, direction and variance, in the window's units") {
  const int sector = GENERATE(0, 4, 12, 18);
  const Size size = GENERATE(Size{256, 128}, Size{135, 200}, Size{400, 75});
  const double amplitude = GENERATE(1e-30, 1e30);
  CAPTURE(sector, size.columns);
  const Window window{0, 8, 1, 5};
  Raster<float> values = sampled(size, wave(6, 7.5 * sector), window);
  for (float& value : values.values) value *= static_cast<float>(amplitude);
  const FieldSpectrum spectrum = field_spectrum(values, window);
  CHECK_THAT(spectrum.peak_frequency, WithinAbs(6, 0.05));
  const auto& powers = spectrum.angular_power;
  CHECK(spectrum.angles[std::ranges::max_element(powers) - powers.begin()] == 7.5 * sector);
  CHECK(spectrum.anisotropy > 0.9);
  double variance = 0;
  // The rings that hold the wave are a quarter of a cycle wide.
  for (std::size_t i = 0; i < spectrum.densities.size(); ++i)
    variance += spectrum.densities[i] * 2 * pi * spectrum.frequencies[i] / 4;
  CHECK_THAT(variance, WithinRel(amplitude * amplitude / 2, 0.05));
}

TEST_CASE("round waves and white noise are isotropic, even on oblong pixels") {
  const Size size = GENERATE(Size{512, 512}, Size{301, 600}, Size{600, 301});
  const auto ripples = [](double x, double y) {
    return std::exp(-30 * (x * x + y * y)) * std::cos(2 * pi * 30 * std::hypot(x, y));
  };
  CHECK(field_spectrum(sampled(size, ripples), square).anisotropy < 0.01);
  const FieldSpectrum white = field_spectrum(sampled(size, speckle(0.5)), square);
  // A sector has at least 390 independent terms, and the last ring 240.
  for (const double power : white.angular_power) CHECK_THAT(power, WithinAbs(1, 0.2));
  CHECK_THAT(white.densities.back(), WithinRel(4.0 / size.pixels() / 12, 0.2));
}

TEST_CASE("a lone pixel's power is the same in every direction") {
  const Size size = GENERATE(Size{64, 64}, Size{45, 90}, Size{90, 45});
  Raster<float> values(size);
  values(20, 23) = 1;
  const FieldSpectrum spectrum = field_spectrum(values, square);
  for (const double power : spectrum.angular_power) CHECK_THAT(power, WithinAbs(1, 1e-5));
  CHECK(spectrum.anisotropy < 1e-5);
}

TEST_CASE("on unit pixels a field's spectrum is a terrain's") {
  const Raster<float> values = sampled({96, 80}, speckle(0.2));
  const FieldSpectrum spectrum = field_spectrum(values, {0, 96, 0, 80});
  CHECK(spectrum.frequencies == RadialSpectrum(values).frequencies);
  CHECK(spectrum.densities == RadialSpectrum(values).densities);
}

TEST_CASE("a spectrum is missing where it would mean nothing") {
  const auto lacks_directions = [](const FieldSpectrum& spectrum) {
    return are_missing(spectrum.angular_power) &&
           are_missing({spectrum.peak_frequency, spectrum.anisotropy});
  };
  Raster<float> values = sampled({64, 48}, speckle(0.5));
  const std::vector<double> frequencies = field_spectrum(values, square).frequencies;
  for (const float flaw : {NAN, INFINITY}) {
    values(5, 7) = flaw;
    const FieldSpectrum spectrum = field_spectrum(values, square);
    CHECK(spectrum.frequencies == frequencies);
    CHECK(are_missing(spectrum.densities));
    CHECK(lacks_directions(spectrum));
  }
  CHECK(lacks_directions(field_spectrum(Raster<float>({64, 64}, NAN), square)));
  CHECK(lacks_directions(field_spectrum(Raster<float>({64, 64}), square)));
  CHECK(lacks_directions(field_spectrum(sampled({300, 200}, std::minus()), square)));
  CHECK(lacks_directions(field_spectrum(sampled({64, 3}, speckle(0.5)), square)));
}

TEST_CASE("a field's measures do not depend on threads or vector width") {
  const Raster<float> values = sampled({701, 600}, speckle(0.3));
  const auto measures = [&] {
    const Bitmap mask = Bitmap::where_negative(values);
    const FieldMoments moments = moments_of(values);
    return std::vector{moments.mean,
                       moments.deviation,
                       perimeter(values, square),
                       field_spectrum(values, square).anisotropy,
                       mirror_symmetry(mask).left_right,
                       edge_dimension(mask).estimate.value};
  };
  const std::vector<double> expected = measures();
  int threads = 0;
  for (const std::string& name : instruction_sets()) {
    use_instruction_set(name);
    with_threads(++threads, [&] { CHECK(measures() == expected); });
    CHECK(active_instruction_set() == name);
  }
  use_instruction_set(instruction_sets().front());
}

}  // namespace ochre::analysis
