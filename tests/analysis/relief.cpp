#include "analysis/relief.hpp"

#include <cmath>

#include "analysis/line_drawing.hpp"
#include "analysis/thumbnail.hpp"
#include "tests/support/catch.hpp"

namespace ochre::analysis {
namespace {

Raster<std::uint8_t> dome_in_relief(double amplitude, double base) {
  Raster<double> dome({21, 21});
  for (int row = 0; row < 21; ++row) {
    for (int column = 0; column < 21; ++column)
      dome(row, column) =
          base - amplitude * ((row - 10) * (row - 10) + (column - 10) * (column - 10));
  }
  return shaded_relief(dome.values, dome.size);
}

/// The first and last rows of a column that have ink.
std::pair<int, int> inked_rows(const Raster<std::uint8_t>& picture, int column) {
  std::pair rows{picture.size.rows, -1};
  for (int row = 0; row < picture.size.rows; ++row) {
    if (picture(row, column) < picture(0, 0)) rows = {std::min(rows.first, row), row};
  }
  return rows;
}

}  // namespace

TEST_CASE("a dome is lit from the upper left, whatever its amplitude") {
  const Raster<std::uint8_t> greys = dome_in_relief(1, 0);
  CHECK(greys(4, 4) > greys(4, 16));
  CHECK(greys(4, 16) == greys(16, 4));
  CHECK(greys(4, 16) > greys(16, 16));
  CHECK(greys(10, 10) == std::lround(255 * (0.7 * std::sqrt(0.5) + 0.3)));
  CHECK(dome_in_relief(0x1p-40, 0) == greys);
  CHECK(dome_in_relief(0x1p20, -1024) == greys);
}

TEST_CASE("a level surface is an even grey, with black for a missing height") {
  CHECK(shaded_relief(Buffer<float>{5, 5, 5, NAN}, {2, 2}).values ==
        Buffer<std::uint8_t>{126, 126, 126, 0});
}

TEST_CASE("shrinking averages the blocks at the edges over what they hold") {
  CHECK(shrunk(Buffer<float>{1, 2, 3, 4, 5, 6, 7, 8, 9}, {3, 3}, 2).values ==
        Buffer<double>{3, 4.5, 7.5, 9});
}

TEST_CASE("a profile's drawing keeps a spike one point wide") {
  std::vector<double> heights(100'001, 0);
  heights[50'250] = 1;
  const Raster<std::uint8_t> picture = profile_drawing(heights, 200);
  REQUIRE(picture.size == Size{200, 100});
  CHECK(inked_rows(picture, 50) == std::pair{95, 95});
  CHECK(inked_rows(picture, 100) == std::pair{4, 95});
}

TEST_CASE("a track has one scale on both axes, with y upwards") {
  const std::vector<double> xs{0, 4, 4};
  const std::vector<double> ys{0, 0, 2};
  const Raster<std::uint8_t> picture = track_drawing(xs, ys, 100);
  // The line spans pixels 2 to 97 across, so half of that upwards, about the middle.
  CHECK(inked_rows(picture, 50) == std::pair{73, 73});
  CHECK(inked_rows(picture, 97) == std::pair{25, 73});
}

}  // namespace ochre::analysis
