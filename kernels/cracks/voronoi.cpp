#include "kernels/cracks/voronoi.hpp"

#include <array>
#include <numeric>
#include <span>

#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::cracks {
namespace {

constexpr int tile_side = 16;
/// From a tile's middle to its outermost centres, along an axis.
constexpr double tile_reach = (tile_side - 1) / 2.0;
/// A seed that is this much further from the middle than another is nowhere the nearer.
constexpr double tile_diagonal = 2 * 1.415 * tile_reach;

using Numbers = std::vector<std::uint32_t>;

/// The numbers from 0, grouped by a key.
class Groups {
 public:
  template <class Key>
  Groups(std::size_t count, const Key& key) : members_(count) {
    for (std::size_t i = 0; i < count; ++i) {
      starts_.resize(std::max<std::size_t>(starts_.size(), key(i) + 2));
      ++starts_[key(i)];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto i = static_cast<std::uint32_t>(count); i-- > 0;) members_[--starts_[key(i)]] = i;
  }

  std::span<const std::uint32_t> operator[](std::size_t key) const {
    if (key + 1 >= starts_.size()) return {};
    return {members_.data() + starts_[key], members_.data() + starts_[key + 1]};
  }

 private:
  Numbers starts_;
  Numbers members_;
};

/// A seed, or a copy of it in another period, as seen from the middle of a tile.
struct Copy {
  std::uint32_t seed;
  Point offset;

  double squared() const { return offset.x * offset.x + offset.y * offset.y; }
};

Copy nearest_of(const std::vector<Copy>& copies) {
  return *std::ranges::min_element(copies, {}, &Copy::squared);
}

/// One side of the torus, cut into buckets.
struct Axis {
  int period;
  int buckets;

  Axis(int side, double spacing)
      : period(side), buckets(std::max(static_cast<int>(side / spacing), 1)) {}
  int bucket(double place) const { return static_cast<int>(std::floor(place * buckets / period)); }

  /// Calls `visit(bucket, shift)` for those within `radius`, and in every period.
  template <class Visit>
  void near(double middle, double radius, const Visit& visit) const {
    // Any further, and another copy of the same seed is nearer.
    radius = std::min(radius, period / 2.0 + tile_side);
    const int first = bucket(middle - radius);
    int index = wrapped(first, buckets);
    int shift = (first - index) / buckets * period;
    for (int left = bucket(middle + radius) - first; left >= 0; --left) {
      visit(index, shift - middle);
      if (++index < buckets) continue;
      index = 0;
      shift += period;
    }
  }
};

class SeedGrid {
 public:
  explicit SeedGrid(const Seeds& seeds)
      : seeds_(seeds),
        across_(seeds.size.columns, seeds.spacing),
        down_(seeds.size.rows, seeds.spacing),
        buckets_(seeds.points.size(), [&](std::size_t seed) {
          return key(down_.bucket(seeds.points[seed].y), across_.bucket(seeds.points[seed].x));
        }) {}

  /// Adds every seed that is nearest somewhere in the tile, and few others.
  void find_rivals(Point middle, std::vector<Copy>& copies, Numbers& rivals) const {
    double radius = seeds_.spacing * 0.75 + tile_diagonal;
    while (gather(middle, radius, copies), copies.empty()) radius *= 2;
    Copy best = nearest_of(copies);
    if (const double enough = std::sqrt(best.squared()) + tile_diagonal; enough > radius) {
      gather(middle, enough, copies);
      best = nearest_of(copies);
    }
    // The difference of two squared distances is linear, so it is least at a corner.
    for (const Copy& copy : copies) {
      const double slope =
          std::abs(copy.offset.x - best.offset.x) + std::abs(copy.offset.y - best.offset.y);
      if (copy.squared() - best.squared() <= 2 * tile_reach * slope) rivals.push_back(copy.seed);
    }
  }

 private:
  std::size_t key(int row, int column) const {
    return Size{across_.buckets, down_.buckets}.index(row, column);
  }

  void gather(Point middle, double radius, std::vector<Copy>& copies) const {
    copies.clear();
    down_.near(middle.y, radius, [&](int row, double down) {
      across_.near(middle.x, radius, [&](int column, double across) {
        for (const std::uint32_t seed : buckets_[key(row, column)])
          copies.push_back({seed, {seeds_.points[seed].x + across, seeds_.points[seed].y + down}});
      });
    });
  }

  const Seeds& seeds_;
  Axis across_;
  Axis down_;
  Groups buckets_;
};

struct Tile {
  int top;
  int left;
  Size size;

  Point middle() const { return {left + tile_side / 2.0, top + tile_side / 2.0}; }
};

/// A squared distance and a seed's number, in one integer that orders by both. Offsets of up to
/// 2^14 pixels, in 256ths, leave too few bits for any number, so it is a place among the rivals.
using Rank = std::int64_t;
constexpr int place_bits = 17;

template <bool has_parents>
void label_tile(const Seeds& seeds, const Labels* parents, const Numbers& rivals, Tile tile,
                Labels& labels) {
  std::array<std::array<Rank, tile_side>, tile_side> best;
  std::array<std::array<Rank, tile_side>, tile_side> parent_at{};
  for (auto& row : best) row.fill(INT64_MAX);
  for (int row = 0; has_parents && row < tile.size.rows; ++row)
    std::copy_n(&(*parents)(tile.top + row, tile.left), tile.size.columns, parent_at[row].begin());

  const auto squares = [](double seed, int first, int period) {
    std::array<Rank, tile_side> ranks;
    const int start = 256 * first + 128 - static_cast<int>(256 * seed);
#pragma GCC unroll 1
    for (int i = 0; i < tile_side; ++i) {
      const Rank offset = shorter_way(start + 256 * i, 256 * period);
      ranks[i] = offset * offset << place_bits;
    }
    return ranks;
  };
  for (Rank place = 0; place < std::ssize(rivals); ++place) {
    const Point seed = seeds.points[rivals[place]];
    const Rank parent = has_parents ? parents->values[seeds.pixel(rivals[place])] : 0;
    const auto across = squares(seed.x, tile.left, seeds.size.columns);
    const auto down = squares(seed.y, tile.top, seeds.size.rows);
    for (int row = 0; row < tile_side; ++row) {
#pragma GCC unroll 1
      for (int i = 0; i < tile_side; ++i) {
        const bool is_barred = has_parents && parent_at[row][i] != parent;
        const Rank rank = across[i] + down[row] + place;
        best[row][i] = std::min<Rank>(best[row][i], is_barred ? INT64_MAX : rank);
      }
    }
  }
  for (int row = 0; row < tile.size.rows; ++row) {
    std::uint32_t* const out = &labels(tile.top + row, tile.left);
    for (int i = 0; i < tile.size.columns; ++i) out[i] = rivals[best[row][i] % (1 << place_bits)];
  }
}

/// `find_rivals(tile, copies, rivals)` names the seeds to try, in any order and with repeats.
template <bool has_parents, class FindRivals>
Labels labelled(const Seeds& seeds, const Labels* parents, const FindRivals& find_rivals) {
  const Size size = seeds.size;
  Labels labels = Labels::unset(size);
  in_parallel((size.rows - 1) / tile_side + 1, tile_side * size.columns, [&](int first, int end) {
    std::vector<Copy> copies;
    Numbers rivals;
    for (int top = first * tile_side; top < end * tile_side; top += tile_side) {
      for (int left = 0; left < size.columns; left += tile_side) {
        const Tile tile{
            top,
            left,
            {std::min(tile_side, size.columns - left), std::min(tile_side, size.rows - top)}};
        rivals.clear();
        find_rivals(tile, copies, rivals);
        std::ranges::sort(rivals);
        rivals.erase(std::unique(rivals.begin(), rivals.end()), rivals.end());
        vectorized([&] {
          if (rivals.size() > 1)
            return label_tile<has_parents>(seeds, parents, rivals, tile, labels);
          for (int row = top; row < top + tile.size.rows; ++row)
            std::fill_n(&labels(row, left), tile.size.columns, std::uint32_t{rivals[0]});
        });
      }
    }
  });
  return labels;
}

Labels bands(const Seeds& rows) {
  const Labels column = voronoi({{1, rows.size.rows}, rows.spacing, rows.points});
  Labels labels = Labels::unset(rows.size);
  for (int row = 0; row < rows.size.rows; ++row)
    std::fill_n(&labels(row, 0), rows.size.columns, column(row, 0));
  return labels;
}

Labels within_parents(const Seeds& seeds, const Labels& parents) {
  const Groups children(seeds.points.size(),
                        [&](std::size_t seed) { return parents.values[seeds.pixel(seed)]; });
  return labelled<true>(
      seeds, &parents, [&](Tile tile, std::vector<Copy>& copies, Numbers& rivals) {
        Numbers present{parents(tile.top, tile.left)};
        for (int row = tile.top; row < tile.top + tile.size.rows; ++row) {
          for (const std::uint32_t parent :
               std::span(&parents(row, tile.left), tile.size.columns)) {
            if (parent != present.back() && std::ranges::count(present, parent) == 0)
              present.push_back(parent);
          }
        }
        for (const std::uint32_t parent : present) {
          copies.clear();
          for (const std::uint32_t seed : children[parent])
            copies.push_back({seed, seeds.offset(tile.middle(), seed)});
          const double enough = std::sqrt(nearest_of(copies).squared()) + tile_diagonal;
          for (const Copy& copy : copies) {
            if (copy.squared() <= enough * enough) rivals.push_back(copy.seed);
          }
        }
      });
}

}  // namespace

Labels voronoi(const Seeds& seeds, const Labels* parents) {
  if (seeds.are_rows) return bands(seeds);
  if (parents != nullptr) return within_parents(seeds, *parents);
  const SeedGrid grid(seeds);
  return labelled<false>(seeds, nullptr,
                         [&](Tile tile, std::vector<Copy>& copies, Numbers& rivals) {
                           grid.find_rivals(tile.middle(), copies, rivals);
                         });
}

}  // namespace ochre::cracks
