#include <numbers>
#include <numeric>

#include "analysis/statistics/line_fit.hpp"
#include "analysis/terrain/anisotropy.hpp"
#include "analysis/terrain/creases.hpp"
#include "analysis/terrain/dfa.hpp"
#include "analysis/terrain/increments.hpp"
#include "analysis/terrain/kurtosis.hpp"
#include "analysis/terrain/radial_spectrum.hpp"
#include "analysis/terrain/variogram.hpp"
#include "analysis/terrain/variogram_error.hpp"
#include "analysis/terrain/whittle.hpp"
#include "kernels/terrain/exact.hpp"
#include "kernels/terrain/steps.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/draws.hpp"
#include "tests/support/terrain.hpp"

namespace ochre::analysis {
namespace {

using namespace terrain;

template <class Real>
Raster<Real> white_noise(Size size, std::uint64_t seed) {
  Draws draws(seed);
  Raster<Real> noise(size);
  for (Real& height : noise.values) height = static_cast<Real>(draws.normal());
  return noise;
}

/// An estimator's mean, and how often its interval holds the truth.
struct Record {
  void add(const Estimate& estimate, double truth) {
    values.add(estimate.value);
    covered.add(estimate.has_interval() && !estimate.excludes(truth) ? 1 : 0);
  }

  Average values;
  Average covered;
};

}  // namespace

TEST_CASE("increment moments are the means over every place, in any direction") {
  const Size size = GENERATE(Size{7, 5}, Size{61, 300}, Size{8300, 6});
  const Surface surface = white_noise<float>(size, 1);
  const Profiles profiles = white_noise<double>({size.columns * 5, 2}, 2);
  const int power = GENERATE(2, 4);
  const std::vector<Difference> differences{{1, 0}, {6, 0},  {3, 0, 2}, {0, 4},
                                            {2, 2}, {-2, 2}, {-1, 1, 2}};
  const std::vector<BlockMean> found = increment_moments(surface, differences, power);
  for (std::size_t i = 0; i < found.size(); ++i)
    CHECK_THAT(found[i].value(), WithinRel(brute_moment(surface, differences[i], power), 1e-6));
  const auto along = increment_moments(profiles, std::span(differences).first(3), power);
  for (std::size_t i = 0; i < along.size(); ++i)
    CHECK_THAT(along[i].value(), WithinRel(brute_moment(profiles, differences[i], power), 1e-12));
}

TEST_CASE("a plane has H = 1, the anisotropy of its slopes, and a variogram for each direction") {
  Surface plane({50, 40});
  for (int y = 0; y < 40; ++y) {
    for (int x = 0; x < 50; ++x) plane(y, x) = static_cast<float>(3 * x - 2 * y);
  }
  const Variogram variogram(plane, {3, 17}, 1);
  CHECK(variogram.lags == std::vector{1, 2, 3, 4, 5, 6, 7, 8, 10, 17});
  CHECK(variogram.along(Variogram::along_x)[1] == 36);
  CHECK(variogram.along(Variogram::along_y)[1] == 16);
  CHECK(variogram.along(Variogram::falling)[1] == 4);
  CHECK(variogram.along(Variogram::rising)[1] == 100);
  CHECK_THAT(variogram.fit().hurst.value, WithinAbs(1, 1e-9));
  CHECK(variogram.fit().finest == 3);
  CHECK(variogram.fit().coarsest == 17);
  CHECK_THAT(anisotropy(plane).value, WithinRel(4.0 / 9, 1e-12));
  CHECK(std::isnan(Variogram(plane, {1, 8}, 2).fit().hurst.value));
  CHECK(std::isnan(whittle_fit(plane).hurst.value));
}

TEST_CASE("on exact surfaces, the estimates of H are right and their intervals cover it") {
  const Size size = GENERATE(Size{128, 128}, Size{101, 101}, Size{200, 60});
  const double hurst = GENERATE(0.05, 0.3, 0.5, 0.7, 0.95);
  const Stein method(size, hurst);
  Record whittle;
  Record first;
  Record second;
  Record grain;
  Record tails;
  for (int replicate = 0; replicate < 400; ++replicate) {
    const Surface surface = sample_of(method, replicate);
    whittle.add(whittle_fit(surface).hurst, hurst);
    first.add(Variogram(surface, {1, 8}, 1).fit().hurst, hurst);
    second.add(Variogram(surface, {1, 8}, 2).fit().hurst, hurst);
    grain.add(anisotropy(surface), 1);
    tails.add(increment_kurtosis(surface, 2), 3);
  }
  CAPTURE(size.columns, size.rows, hurst);
  CHECK_THAT(whittle.values.mean(), WithinAbs(hurst, 0.003));
  CHECK_THAT(second.values.mean(), WithinAbs(hurst, 0.005));
  if (hurst <= 0.7) CHECK_THAT(first.values.mean(), WithinAbs(hurst, 0.01));
  CHECK_THAT(tails.values.mean(), WithinAbs(3, 0.01));
  for (const Record* record : {&whittle, &first, &second, &grain, &tails})
    CHECK(record->covered.mean() > 0.88);
}

TEST_CASE("on exact profiles, the estimates of H are right and their intervals cover it") {
  const int length = GENERATE(2001, 8192);
  const double hurst = GENERATE(0.05, 0.3, 0.5, 0.7, 0.95);
  const DaviesHarte method(length, hurst);
  std::array<Record, 3> records;
  for (int replicate = 0; replicate < 400; ++replicate) {
    const auto profile = sample_of<Profiles>(method, replicate);
    records[0].add(whittle_fit(profile).hurst, hurst);
    records[1].add(Variogram(profile, {1, 8}, 2).fit().hurst, hurst);
    records[2].add(detrended_fluctuations(profile).fit.hurst, hurst);
  }
  for (const Record& record : records) {
    CAPTURE(length, hurst, &record - records.data());
    CHECK_THAT(record.values.mean(), WithinAbs(hurst, 0.005));
    CHECK(record.covered.mean() > 0.9);
  }
}

TEST_CASE("Whittle's estimate is right on small grids, on thinned ones, and on a slope") {
  const double hurst = GENERATE(0.2, 0.8);
  Average small;
  Average thinned;
  for (int replicate = 0; replicate < 300; ++replicate) {
    small.add(whittle_fit(sample_of(Stein({31, 20}, hurst), replicate)).hurst.value);
    thinned.add(whittle_fit(sample_of(Stein({100, 130}, hurst), replicate), 3).hurst.value);
  }
  CHECK_THAT(small.mean(), WithinAbs(hurst, 0.01));
  CHECK_THAT(thinned.mean(), WithinAbs(hurst, 0.01));

  const auto check_tilt = [](auto heights) {
    const double level = whittle_fit(heights).hurst.value;
    const double by_spectrum = RadialSpectrum(heights).fit().hurst.value;
    for (int y = 0; y < heights.size.rows; ++y) {
      for (int x = 0; x < heights.size.columns; ++x)
        heights(y, x) += static_cast<float>(500 + 7 * x - 4 * y);
    }
    CHECK_THAT(whittle_fit(heights).hurst.value, WithinAbs(level, 1e-4));
    CHECK_THAT(RadialSpectrum(heights).fit().hurst.value, WithinAbs(by_spectrum, 1e-3));
  };
  check_tilt(sample_of(Stein({150, 128}, hurst)));
  check_tilt(sample_of<Profiles>(DaviesHarte(3000, hurst)));
}

TEST_CASE("a field too rough for Whittle's range gives its end, with no interval") {
  Surface rough = white_noise<float>({64, 64}, 1);
  for (std::size_t i = 0; i < rough.values.size(); ++i)
    rough.values[i] += (i + i / 64) % 2 == 0 ? 1.0F : -1.0F;
  CHECK_THAT(whittle_fit(rough).hurst.value, WithinAbs(0.001, 1e-5));
  CHECK_FALSE(whittle_fit(rough).hurst.has_interval());
}

TEST_CASE("white noise has a flat spectrum at its variance, and each ring counts its terms") {
  const Size size = GENERATE(Size{64, 64}, Size{75, 120}, Size{150, 1});
  const auto spectrum = [&](int seed) {
    return size.rows == 1 ? RadialSpectrum(white_noise<double>(size, seed))
                          : RadialSpectrum(white_noise<float>(size, seed));
  };
  const RadialSpectrum first = spectrum(0);
  std::vector<Average> densities(first.densities.size());
  for (int seed = 0; seed < 300; ++seed) {
    const RadialSpectrum found = spectrum(seed);
    for (std::size_t i = 0; i < densities.size(); ++i) densities[i].add(found.densities[i]);
  }
  for (const Average& density : densities)
    CHECK_THAT(density.mean(), WithinAbs(1, 4.5 * density.error()));

  double terms = 0;
  double squares = 0;
  for (int y = 0; y < size.rows; ++y) {
    for (int x = 0; x < size.columns; ++x) {
      const double frequency = std::hypot(std::min(x, size.columns - x) / double(size.columns),
                                          std::min(y, size.rows - y) / double(size.rows));
      if (frequency * first.side < 1.5 || frequency * first.side >= first.side / 2.0 + 0.5)
        continue;
      ++terms;
      squares += frequency * frequency;
    }
  }
  for (std::size_t i = 0; i < first.terms.size(); ++i) {
    terms -= first.terms[i];
    squares -= first.terms[i] * first.frequencies[i] * first.frequencies[i];
  }
  CHECK(terms == 0);
  CHECK_THAT(squares, WithinAbs(0, 1e-9));
}

TEST_CASE("the radial spectrum of exact terrain has the slope -(2H + 2), away from low H") {
  const double hurst = GENERATE(0.3, 0.6, 0.9);
  const Stein method({300, 400}, hurst);
  Record record;
  for (int replicate = 0; replicate < 300; ++replicate)
    record.add(RadialSpectrum(sample_of(method, replicate)).fit().hurst, hurst);
  CHECK_THAT(record.values.mean(), WithinAbs(hurst, 0.02));
  CHECK(record.covered.mean() > 0.9);
}

TEST_CASE("detrended fluctuations are those of a line fitted to each window") {
  const auto profile = sample_of<Profiles>(DaviesHarte(1100, 0.6));
  const Fluctuations found = detrended_fluctuations(profile);
  REQUIRE(found.windows == std::vector<double>{8, 16, 32, 64});
  for (std::size_t i = 0; i < found.windows.size(); ++i) {
    const auto window = static_cast<int>(found.windows[i]);
    std::vector<double> xs(window);
    std::iota(xs.begin(), xs.end(), (1 - window) / 2.0);
    Average squares;
    for (int start = 0; start < 1088; start += window) {
      const std::span<const double> ys(&profile(0, start), window);
      const double mean = std::accumulate(ys.begin(), ys.end(), 0.0) / window;
      const double rise = slope(xs, ys);
      for (int x = 0; x < window; ++x) squares.add(std::pow(ys[x] - mean - rise * xs[x], 2));
    }
    CHECK_THAT(found.sizes[i], WithinRel(std::sqrt(squares.mean()), 1e-10));
  }
}

TEST_CASE("the step-sum's excess kurtosis is 1 over the lines that a unit segment meets") {
  constexpr int steps = 600;
  Average found;
  for (int replicate = 0; replicate < 50; ++replicate)
    found.add(increment_kurtosis(sample_of(StepSum({200, 200}, steps), replicate), 1).value);
  const double lines_met = steps / (std::numbers::pi * 199 / std::sqrt(2));
  CHECK_THAT(found.mean(), WithinAbs(3 + 1 / lines_met, 0.05));
}

TEST_CASE(
    "the map of increment variance is even for exact terrain, and puts a crease in its place") {
  const int order = GENERATE(1, 2);
  const Stein method({20, 12}, 0.5);
  IncrementMap even({20, 12}, order);
  for (int replicate = 0; replicate < 4000; ++replicate) even.add(sample_of(method, replicate));
  for (const double variance : even.variances().values)
    CHECK_THAT(variance, WithinRel(order, 0.08));

  Surface roof({20, 12});
  for (int y = 0; y < 12; ++y) {
    for (int x = 0; x < 20; ++x) roof(y, x) = static_cast<float>(std::abs(x - 7));
  }
  IncrementMap creased(roof.size, 2);
  creased.add(roof);
  CHECK(creased.variances().nonzero() == 10);
  CHECK(creased.variances(3)(4, 6) == 6);
}

TEST_CASE("an island in a flat sea has no ratio to its corners, and a kurtosis of 1 or more") {
  const Surface land = white_noise<float>({64, 64}, 1);
  Surface island(land.size);
  for (int y = 28; y < 40; ++y) {
    for (int x = 30; x < 46; ++x) island(y, x) = land(y, x);
  }
  IncrementMap map(island.size, 1);
  map.add(island);
  CHECK(std::isnan(map.centre_to_corner()));
  const Estimate kurtosis = increment_kurtosis(island, 1);
  CHECK(kurtosis.low >= 1);
  CHECK_THAT(kurtosis.low * kurtosis.high, WithinRel(kurtosis.value * kurtosis.value, 1e-9));
  CHECK(increment_kurtosis(white_noise<double>({5, 1}, 1), 1).low == 1);
}

TEST_CASE("a variogram's error is the RMS of its logarithmic ratio to the law") {
  const std::array law{1.0, 2.0};
  const std::array found{std::exp(0.3), 2 * std::exp(-0.4)};
  CHECK_THAT(variogram_error(found, law), WithinRel(0.5 / std::sqrt(2), 1e-12));
  CHECK_THAT(variogram_factor(found, law), WithinRel(std::exp(-0.05), 1e-12));
  CHECK(std::isnan(variogram_error(std::array{1.0, 0.0}, law)));
}

}  // namespace ochre::analysis
