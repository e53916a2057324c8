#include "harness/experiment/shared_work.hpp"

#include <atomic>
#include <stdexcept>
#include <thread>

#include "tests/support/catch.hpp"

namespace ochre {

TEST_CASE("shared work is done once for each key, however many ask at once") {
  const SharedWork<int> squares;
  std::atomic<int> computed = 0;
  std::atomic<int> total = 0;
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int n = 1; n <= 100; ++n) {
        total += *squares.get(WorkKey(n), 4, [&] {
          ++computed;
          return n * n;
        });
      }
    });
  }
  threads.clear();
  CHECK(computed == 100);
  CHECK(total == 4 * 338350);
}

TEST_CASE("a failure is shared too") {
  const SharedWork<int> work;
  CHECK_THROWS_WITH(work.get(WorkKey(1), 4, []() -> int { throw std::runtime_error("first"); }),
                    "first");
  CHECK_THROWS_WITH(work.get(WorkKey(1), 4, [] { return 2; }), "first");
}

TEST_CASE("a huge result stays only until the next is asked for") {
  const SharedWork<int> work;
  constexpr std::size_t huge = std::size_t{1} << 40;
  work.get(WorkKey(1), huge, [] { return 10; });
  CHECK(*work.get(WorkKey(1), huge, [] { return 11; }) == 10);
  work.get(WorkKey(2), huge, [] { return 20; });
  CHECK(*work.get(WorkKey(1), huge, [] { return 12; }) == 12);
}

}  // namespace ochre
