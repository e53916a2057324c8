#include "analysis/field/perimeter.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "analysis/field/edge.hpp"
#include "kernels/parallel.hpp"

namespace ochre::analysis {
namespace {

bool is_crossed(float from, float to) { return (from < 0) != (to < 0); }

double crossing(double from, double to) {
  return std::isfinite(from - to) ? from / (from - to) : 0.5;
}

/// Within the cell whose top left corner is a pixel's centre, and which the contour enters.
double length_in_cell(const Raster<float>& values, int row, int column, Point pixel) {
  const float top_left = values(row, column);
  const float top_right = values(row, column + 1);
  const float bottom_left = values(row + 1, column);
  const float bottom_right = values(row + 1, column + 1);
  std::array<Point, 4> points{};  // Clockwise, in pixels.
  int count = 0;
  // On a rough contour, branches would be guessed wrong half the time.
  const auto add_if = [&](bool is_kept, Point point) {
    points[count] = point;
    count += static_cast<int>(is_kept);
  };
  add_if(is_crossed(top_left, top_right), {crossing(top_left, top_right), 0});
  add_if(is_crossed(top_right, bottom_right), {1, crossing(top_right, bottom_right)});
  add_if(is_crossed(bottom_left, bottom_right), {crossing(bottom_left, bottom_right), 1});
  add_if(is_crossed(top_left, bottom_left), {0, crossing(top_left, bottom_left)});

  const auto segment = [&](int from, int to) {
    const double across = (points[to].x - points[from].x) * pixel.x;
    const double down = (points[to].y - points[from].y) * pixel.y;
    return std::sqrt(across * across + down * down);
  };
  if (count == 2) return segment(0, 1);
  return std::min(segment(0, 1) + segment(2, 3), segment(1, 2) + segment(3, 0));
}

/// Within the half pixel between the outer centres and the border.
double length_in_margin(const Raster<float>& values, Point pixel) {
  const auto [columns, rows] = values.size;
  double length = 0;
  for (const int row : {0, rows - 1}) {
    for (int column = 1; column < columns; ++column)
      if (is_crossed(values(row, column - 1), values(row, column))) length += pixel.y / 2;
  }
  for (const int column : {0, columns - 1}) {
    for (int row = 1; row < rows; ++row)
      if (is_crossed(values(row - 1, column), values(row, column))) length += pixel.x / 2;
  }
  return length;
}

}  // namespace

double perimeter(const Raster<float>& values, Window window) {
  const Size size = values.size;
  // Lengths are in pixel widths until the end, so that their squares suit any window.
  const double unit = window.width() / size.columns;
  const Point pixel{1, window.height() / size.rows / unit};
  const Bitmap edge = edge_of(Bitmap::where_negative(values));
  std::vector<double> lengths(size.rows - 1);
  in_parallel(size.rows - 1, size.columns, [&](int first, int end) {
    for (int row = first; row < end; ++row) {
      double length = 0;
      int left = 0;
      for (Bitmap::Word cells : edge.row(row)) {
        for (; cells != 0; cells &= cells - 1) {
          const int column = left + std::countr_zero(cells);
          if (column + 1 < size.columns) length += length_in_cell(values, row, column, pixel);
        }
        left += Bitmap::word_bits;
      }
      lengths[row] = length;
    }
  });
  return unit * std::accumulate(lengths.begin(), lengths.end(), length_in_margin(values, pixel));
}

}  // namespace ochre::analysis
