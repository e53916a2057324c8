#include "kernels/solid/volume/sobol.hpp"

#include <algorithm>
#include <bit>

#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

using field::for_lanes;
using field::lanes;

std::uint32_t reversed(std::uint32_t word) {
  word = (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
  word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
  word = (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f);
  word = (word & 0x00ff00ff) << 8 | (word >> 8 & 0x00ff00ff);
  return word << 16 | word >> 16;
}

void add(std::array<std::uint32_t, 3>& point, const std::array<std::uint32_t, 3>& other) {
  for (int axis = 0; axis < 3; ++axis) point[axis] ^= other[axis];
}

}  // namespace

SobolNet::SobolNet(int dimensions, std::uint64_t samples, Stream stream)
    : dimensions_(dimensions),
      basis_(std::bit_width((std::max<std::uint64_t>(samples, 1) - 1) / lanes)) {
  // Direction numbers, from the polynomials x, x + 1 and x^2 + x + 1.
  for (int k = 0; k < digits(); ++k) {
    if (k < 2) {
      basis_[k] = k == 0 ? Point{1, 1, 1} : Point{2, 3, 3};
      continue;
    }
    const Point& last = basis_[k - 1];
    const Point& before = basis_[k - 2];
    basis_[k] = {last[0] << 1, last[1] ^ last[1] << 1, last[2] ^ before[2] ^ before[2] << 2};
  }
  // Any box of 2^(1 - m) of the window holds two points, so all but the last step find a pivot.
  for (int k = 0; k + 1 < digits(); ++k) {
    const auto crosses = [&](const Point& point) {
      return (point[k % dimensions] >> k / dimensions & 1) != 0;
    };
    std::iter_swap(basis_.begin() + k, std::find_if(basis_.begin() + k, basis_.end(), crosses));
    for (Point& later : std::span(basis_).subspan(k + 1)) {
      if (crosses(later)) add(later, basis_[k]);
    }
  }
  std::uint64_t position = 0;
  const auto next = [&] { return static_cast<std::uint32_t>(stream.draw(position++) >> 32); };
  for (Scrambling& scrambling : scramblings_) {
    for (Words& words : scrambling.addends) std::ranges::generate(words, next);
    for (Words& words : scrambling.even_factors)
      std::ranges::generate(words, [&] { return 2 * next(); });
  }
}

/// Neither a sum nor a product lets a bit change those under it (Laine and Karras).
std::uint32_t SobolNet::Scrambling::operator()(std::uint32_t digits, int lane) const {
#pragma GCC unroll 4
  for (int round = 0; round < rounds; ++round) {
    digits += addends[round][lane];
    digits ^= digits * even_factors[round][lane];
  }
  return digits;
}

/// Before scrambling, for each lane.
std::array<SobolNet::Words, 3> SobolNet::first_point_in(const Cell& cell, int halvings) const {
  return vectorized([=, this] {
    std::array<Words, 3> point{};
    for (int k = 0; k < halvings; ++k) {
      const int axis = k % dimensions_;
      const int digit = k / dimensions_;
      const std::uint32_t wanted = reversed(cell.corner[axis]);
      const Point step = basis_[k];
      for_lanes([&](int lane) {
        const std::uint32_t is_wrong =
            0 - ((scramblings_[axis](point[axis][lane], lane) ^ wanted) >> digit & 1);
        point[0][lane] ^= step[0] & is_wrong;
        point[1][lane] ^= step[1] & is_wrong;
        point[2][lane] ^= step[2] & is_wrong;
      });
    }
    return point;
  });
}

void SobolNet::for_blocks(const Region& window, const Cell& cell,
                          const std::function<void(const PointBlock&, int)>& use) const {
  const int halvings = cell.depth() - (dimensions_ == 2 ? cell.halvings[2] : 0);
  const std::array<Words, 3> first = first_point_in(cell, halvings);
  const std::uint32_t count = std::uint32_t{1} << (digits() - halvings);
  const int rows = static_cast<int>(std::min<std::uint32_t>(count, PointBlock::most_rows));
  PointBlock block;
  std::array<Point, PointBlock::most_rows> offsets;
  Point offset{};
  for (std::uint32_t done = 0; done < count;) {
    // In the order of the Gray code, each point is one basis point from the last.
    for (int row = 0; row < rows; ++row, ++done) {
      if (done > 0) add(offset, basis_[halvings + std::countr_zero(done)]);
      offsets[row] = offset;
    }
    for (int axis = 0; axis < dimensions_; ++axis) {
      vectorized([&, rows, axis, low = window.low[axis], side = window.side(axis)] {
        for (int row = 0; row < rows; ++row) {
          for_lanes([&](int lane) {
            const std::uint32_t steps =
                reversed(scramblings_[axis](first[axis][lane] ^ offsets[row][axis], lane));
            block.along[axis][row][lane] = low + side * ((steps + 0.5) * 0x1p-32);
          });
        }
      });
    }
    use(block, rows);
  }
}

Repeats repeats_of(const Findings& found, const Region& window, const SobolNet& net) {
  const double weight = std::ldexp(window.volume(), -net.digits());
  return {array_of<lanes>([&](int lane) { return found.inside + weight * found.measured[lane]; }),
          net.samples()};
}

}  // namespace ochre::solid
