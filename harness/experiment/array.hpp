// An array result: a short series, or a field of values on a grid.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "kernels/buffer.hpp"

namespace ochre {

using Shape = std::vector<std::size_t>;

/// In the order of Array::Values. Journals store these numbers.
enum class Element : std::uint8_t { real, count, mask };

std::size_t element_bytes(Element element);
std::size_t element_count(const Shape& shape);

struct Array {
  using Values = std::variant<Buffer<double>, Buffer<std::uint64_t>, Buffer<std::uint8_t>>;

  /// An array of zeros.
  static Array make(Element element, Shape shape);

  Element element() const { return static_cast<Element>(values.index()); }
  std::span<const std::byte> bytes() const;
  std::span<std::byte> bytes();

  Shape shape;
  Values values;
};

}  // namespace ochre
