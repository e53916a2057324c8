#include "harness/experiment/array.hpp"

#include <functional>
#include <numeric>
#include <utility>

namespace ochre {

std::size_t element_bytes(Element element) { return element == Element::mask ? 1 : 8; }

std::size_t element_count(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies{});
}

Array Array::make(Element element, Shape shape) {
  const std::size_t count = element_count(shape);
  switch (element) {
    case Element::real:
      return {std::move(shape), Buffer<double>(count)};
    case Element::count:
      return {std::move(shape), Buffer<std::uint64_t>(count)};
    default:
      return {std::move(shape), Buffer<std::uint8_t>(count)};
  }
}

std::span<const std::byte> Array::bytes() const {
  return std::visit([](const auto& all) { return std::as_bytes(std::span(all)); }, values);
}

std::span<std::byte> Array::bytes() {
  return std::visit([](auto& all) { return std::as_writable_bytes(std::span(all)); }, values);
}

}  // namespace ochre
