// The part of a file that follows the `#` in "runs.h5#height[3]", and what it leaves of an array.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "harness/experiment/array.hpp"
#include "kernels/grid.hpp"

namespace ochre::inputs {

struct Part {
  std::string name;  ///< Of a dataset or a column.
  Shape indices;     ///< Along the first axes, from 0.
};

/// Brackets that hold anything but whole numbers belong to the name, as in "height [m]".
Part parse_part(std::string_view text);

/// Whole numbers between commas, as "3, 4" or "3,". Nothing for any other text.
std::optional<Shape> parse_whole_numbers(std::string_view text);

/// A box in an array that is longer than 1 along at most two axes.
struct Slice {
  Shape corner;
  Shape lengths;
  Size size;  ///< A profile is one row.
  std::size_t row_axis;
  std::size_t column_axis;
};

/// Throws InputError unless the indices leave a profile or a surface of an allowed size.
Slice slice_of(const Shape& shape, const Shape& indices);

/// The axes whose length is not 1.
Shape long_axes(const Shape& shape);

}  // namespace ochre::inputs
