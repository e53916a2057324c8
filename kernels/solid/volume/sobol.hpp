// Sobol's points in two or three dimensions, scrambled independently for each lane.
//
// The first 2^m points are sums, without carries, of m basis points. Elimination gives a basis in
// which the k-th is the first to move a point across the k-th halving of the window, so a cell's
// points can be listed without the rest. Scrambling is nested, as Owen's is: whether a digit flips
// is a hash of the digits before it. Each point is then uniform, and each cell keeps its share.
#pragma once

#include "kernels/solid/volume/cells.hpp"

namespace ochre::solid {

class SobolNet {
 public:
  static constexpr std::uint64_t most_samples = std::uint64_t{1} << 32;

  /// `samples` counts all lanes, and is rounded up to a power of two.
  SobolNet(int dimensions, std::uint64_t samples, Stream stream);

  /// Each lane has 2 to this power.
  int digits() const { return static_cast<int>(basis_.size()); }
  std::uint64_t samples() const { return std::uint64_t{field::lanes} << digits(); }

  /// Calls `use(block, rows)` until it has had all of a cell's points. The cell has fewer halvings
  /// along the net's axes than the net has digits, or none.
  void for_blocks(const Region& window, const Cell& cell,
                  const std::function<void(const PointBlock&, int rows)>& use) const;

 private:
  /// A coordinate's first binary digit is its lowest bit, so that carries run towards later ones.
  using Point = std::array<std::uint32_t, 3>;
  using Words = field::Row<std::uint32_t>;

  struct Scrambling {
    std::uint32_t operator()(std::uint32_t digits, int lane) const;

    static constexpr int rounds = 4;
    std::array<Words, rounds> addends;
    std::array<Words, rounds> even_factors;
  };

  std::array<Words, 3> first_point_in(const Cell& cell, int halvings) const;

  int dimensions_;
  std::vector<Point> basis_;
  std::array<Scrambling, 3> scramblings_{};
};

/// Estimates of one volume that are independent, and each right on average.
struct Repeats {
  Tally volumes;
  std::uint64_t samples;  ///< In all of them together.
};

/// Where each sample that `found` measured scores from 0 to 1.
Repeats repeats_of(const Findings& found, const Region& window, const SobolNet& net);

}  // namespace ochre::solid
