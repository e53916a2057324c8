// Who holds each pixel during a flood, laid out for a front that wanders in all directions.
#pragma once

#include <array>
#include <cmath>
#include <span>

#include "kernels/cracks/torus.hpp"
#include "kernels/cracks/wavefront.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::cracks {

// A pixel's state is its parent with the first flag, then a seed with the second, then that seed.
inline constexpr std::uint32_t vacant = 1U << 31;
inline constexpr std::uint32_t claimed = 1U << 30;

/// Arrays weave this many rows together, so that a cache line holds a square of pixels.
inline constexpr int woven_rows = 4;

/// Pixels are visited this many at a time, in stages that each suit the processor.
inline constexpr int batch = 128;

/// A view, small enough for a loop to copy into registers.
struct Territory {
  Size size;
  std::uint32_t* states;
  const float* seed_x;
  const float* seed_y;
  const std::uint32_t* parent_of;
  float x_weight;  ///< 0 if seeds are rows.

  int index(Place place) const {
    const int within = row_of(place) % woven_rows;
    return (row_of(place) - within) * size.columns + woven_rows * column_of(place) + within;
  }

  /// Left, right, above and below.
  std::array<Place, 4> neighbours(Place place) const {
    const int row = row_of(place);
    const int column = column_of(place);
    return {place_of(row, (column == 0 ? size.columns : column) - 1),
            place_of(row, column + 1 == size.columns ? 0 : column + 1),
            place_of((row == 0 ? size.rows : row) - 1, column),
            place_of(row + 1 == size.rows ? 0 : row + 1, column)};
  }

  BasicPoint<float> from_seed(Place place, std::uint32_t seed) const {
    const auto along = [](int pixel, float start, int period) {
      return shorter_way(static_cast<float>(pixel) + 0.5F - start, static_cast<float>(period));
    };
    const auto number = static_cast<int>(seed);
    return {x_weight * along(column_of(place), seed_x[number], size.columns),
            along(row_of(place), seed_y[number], size.rows)};
  }

  float squared_distance(Place place, std::uint32_t seed) const {
    const auto [x, y] = from_seed(place, seed);
    return x * x + y * y;
  }

  /// The least is the seed that a Voronoi diagram would choose.
  std::pair<float, std::uint32_t> rank(Place place, std::uint32_t seed) const {
    return {squared_distance(place, seed), seed};
  }

  /// Whether another cell in the same parent has a claim that is not yet final.
  bool is_contested(std::uint32_t state, std::uint32_t seed) const {
    // One test, that is seldom true, in place of two that often are.
    return (state ^ claimed ^ seed) - 1 < claimed - 1 &&
           parent_of[state ^ claimed] == parent_of[seed];
  }
};

/// Where some pixels and their neighbours are.
template <int most>
struct Surroundings {
  std::array<int, most> own;
  std::array<std::array<Place, most>, 4> places;
  std::array<std::array<int, most>, 4> indices;

  Surroundings(const Territory& territory, std::span<const Place> pixels) {
    vectorized([this, land = territory, pixels] {
      for (std::size_t i = 0; i < pixels.size(); ++i) {
        const std::array<Place, 4> around = land.neighbours(pixels[i]);
        own[i] = land.index(pixels[i]);
#pragma GCC unroll 4
        for (int way = 0; way < 4; ++way) {
          places[way][i] = around[way];
          indices[way][i] = land.index(around[way]);
        }
      }
    });
  }

  /// The front outgrows the caches. These loads wait for nothing, so their misses overlap, and
  /// unlike a burst of prefetches none is dropped.
  void touch(const volatile std::uint32_t* states, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i) {
#pragma GCC unroll 4
      for (int way = 0; way < 4; ++way)
        [[maybe_unused]] const std::uint32_t state = states[indices[way][i]];
    }
  }

  /// Unless this is inlined, GCC finds that it does nothing, and drops it.
  [[gnu::always_inline]] void prefetch(const void* words, std::size_t pixel) const {
#pragma GCC unroll 4
    for (int way = 0; way < 4; ++way)
      __builtin_prefetch(static_cast<const char*>(words) + std::ptrdiff_t{4} * indices[way][pixel]);
  }
};

}  // namespace ochre::cracks
