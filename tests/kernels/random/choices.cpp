#include <cmath>
#include <set>

#include "kernels/ifs/probabilities.hpp"
#include "kernels/random/alias_table.hpp"
#include "kernels/random/stream.hpp"
#include "tests/support/catch.hpp"

namespace ochre {

TEST_CASE("a stream is the published SplitMix64 sequence, less the last shift") {
  const auto finished = [](std::uint64_t z) { return z ^ (z >> 31); };
  const Stream stream{1234567};
  CHECK(finished(stream.draw(1)) == 6457827717110365317U);
  CHECK(finished(stream.draw(2)) == 3203168211198807973U);
}

TEST_CASE("seed, replicate, name and index each give another stream") {
  const std::set keys{make_stream(1, 0, "a").key, make_stream(2, 0, "a").key,
                      make_stream(1, 1, "a").key, make_stream(1, 0, "b").key,
                      make_stream(1, 0, "a", 1).key};
  CHECK(keys.size() == 5);
}

TEST_CASE("the die gives each face its share of all 64-bit draws, however rare") {
  const std::size_t faces = GENERATE(1, 2, 3, 4, 7, 20, 200);
  const Stream random = make_stream(faces, 0, "test");
  std::vector<double> weights;
  weights.reserve(faces);
  for (std::size_t face = 0; face < faces; ++face)
    weights.push_back(std::pow(1e-11, random.uniform(face)));
  const std::vector<double> probabilities = ifs::normalized(weights);
  const AliasTable die(probabilities);

  // Within a column the choice changes at most once; bisection finds where.
  std::vector<double> shares(faces);
  const std::uint64_t width = std::uint64_t{1} << die.column_shift();
  for (std::uint64_t column = 0; column < die.entries().size(); ++column) {
    const std::uint64_t start = column * width;
    const std::size_t last_face = die.choose(start + width - 1);
    std::uint64_t low = 0;
    for (std::uint64_t high = width - 1; low < high;) {
      const std::uint64_t middle = (low + high) / 2;
      if (die.choose(start + middle) == last_face) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    shares.at(die.choose(start)) += static_cast<double>(low) * 0x1p-64;
    shares.at(last_face) += static_cast<double>(width - low) * 0x1p-64;
  }
  for (std::size_t face = 0; face < faces; ++face) {
    CHECK_THAT(shares[face], WithinAbs(probabilities[face], 2e-17 + 1e-13 * probabilities[face]));
  }
}

}  // namespace ochre
