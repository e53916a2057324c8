// A rectangle of the plane cut into pixels, and arrays of values on it.
#pragma once

#include <algorithm>
#include <cstddef>

#include "kernels/buffer.hpp"

namespace ochre {

struct Size {
  int columns = 0;
  int rows = 0;

  std::size_t pixels() const {
    return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows);
  }
  /// Position of a pixel in a row-major array.
  std::size_t index(int row, int column) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) +
           static_cast<std::size_t>(column);
  }
  bool operator==(const Size&) const = default;
};

/// Of lags or wavenumbers on a grid. Both ends are included.
struct WholeRange {
  int from;
  int to;

  bool contains(double value) const { return value >= from && value <= to; }
};

template <class Real>
struct BasicPoint {
  Real x;
  Real y;
};

using Point = BasicPoint<double>;

struct Window {
  double xmin = 0;
  double xmax = 0;
  double ymin = 0;
  double ymax = 0;

  double width() const { return xmax - xmin; }
  double height() const { return ymax - ymin; }
  bool contains(Point p) const { return p.x >= xmin && p.x < xmax && p.y >= ymin && p.y < ymax; }
  bool operator==(const Window&) const = default;
};

/// A pixel includes its low x and low y edges, so the window excludes `xmax` and `ymax`.
struct Grid {
  Size size;
  Window window;

  bool operator==(const Grid&) const = default;
};

/// One value for each pixel, row by row, with row 0 at the top (`ymax`).
template <class T>
struct Raster {
  Size size;
  Buffer<T> values;

  explicit Raster(Size shape, T fill = T{}) : size(shape), values(shape.pixels(), fill) {}
  /// For a caller that sets every value, in order.
  static Raster unset(Size shape) {
    Raster raster({});
    raster.size = shape;
    raster.values = scratch<T>(shape.pixels());
    return raster;
  }

  T& operator()(int row, int column) { return values[size.index(row, column)]; }
  const T& operator()(int row, int column) const { return values[size.index(row, column)]; }

  std::size_t nonzero() const {
    return values.size() - std::count(values.begin(), values.end(), T{});
  }
  template <class U>
  Raster<U> as() const {
    Raster<U> converted(size);
    std::copy(values.begin(), values.end(), converted.values.begin());
    return converted;
  }
  bool operator==(const Raster&) const = default;
};

}  // namespace ochre
