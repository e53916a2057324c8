#include "kernels/buffer.hpp"

#include <algorithm>

#include "tests/support/catch.hpp"

namespace ochre {

TEST_CASE("working space is reused, but never by two arrays at once") {
  constexpr std::size_t count = 300'001;
  auto first = scratch<int>(count);
  const int* memory = first.data();
  first = Buffer<int>(count, 1);
  auto second = scratch<int>(count);
  auto third = scratch<int>(count);
  CHECK(second.data() == memory);
  std::ranges::fill(second, 2);
  std::ranges::fill(third, 3);
  std::swap(first, second);
  CHECK(std::ranges::count(first, 2) == count);
  CHECK(std::ranges::count(second, 1) == count);
  CHECK(std::ranges::count(third, 3) == count);
}

}  // namespace ochre
