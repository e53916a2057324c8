#include "analysis/field/pieces.hpp"

#include <bit>
#include <limits>
#include <utility>

namespace ochre::analysis {
namespace {

constexpr int no_piece = -1;

/// The runs of inside pixels in one row.
class Runs {
 public:
  explicit Runs(int columns) : bounds_(columns + 3), pieces_(columns / 2 + 1) { close(0); }

  void read(std::span<const Bitmap::Word> words) {
    int* bound = bounds_.data();
    Bitmap::Word carried = 0;
    int column = 0;
    for (const Bitmap::Word word : words) {
      for (auto changes = word ^ (word << 1 | carried); changes != 0; changes &= changes - 1)
        *bound++ = column + std::countr_zero(changes);
      carried = word >> (Bitmap::word_bits - 1);
      column += Bitmap::word_bits;
    }
    if (carried != 0) *bound++ = column;
    close(static_cast<int>(bound - bounds_.data()) / 2);
  }

  /// Run `size()` lies beyond every column, which ends any search.
  int size() const { return size_; }
  int first(int run) const { return bounds_[2 * run]; }
  int end(int run) const { return bounds_[2 * run + 1]; }
  int& piece(int run) { return pieces_[run]; }

 private:
  void close(int size) {
    size_ = size;
    bounds_[2 * size] = bounds_[2 * size + 1] = std::numeric_limits<int>::max();
  }

  std::vector<int> bounds_;
  std::vector<int> pieces_;
  int size_ = 0;
};

/// Disjoint sets of pixels, each known by its root.
class Forest {
 public:
  int size() const { return static_cast<int>(nodes_.size()); }
  std::int64_t& pixels(int root) { return nodes_[root].pixels; }

  int add() {
    nodes_.push_back({size(), 0});
    return size() - 1;
  }

  int root(int node) {
    while (nodes_[node].parent != node) {
      nodes_[node].parent = nodes_[nodes_[node].parent].parent;
      node = nodes_[node].parent;
    }
    return node;
  }

  int join(int one, int other) {
    if (pixels(one) < pixels(other)) std::swap(one, other);
    nodes_[other].parent = one;
    pixels(one) += pixels(other);
    return one;
  }

  /// Forgets the pieces that do not reach these runs, and numbers the rest anew.
  void prune(Runs& runs) {
    Forest kept;
    kept.nodes_.reserve(nodes_.size());
    std::vector<int> renamed(nodes_.size(), no_piece);
    for (int run = 0; run < runs.size(); ++run) {
      const int old = root(runs.piece(run));
      if (renamed[old] == no_piece) renamed[old] = kept.add();
      runs.piece(run) = renamed[old];
      kept.pixels(renamed[old]) = pixels(old);
    }
    *this = std::move(kept);
  }

 private:
  struct Node {
    int parent;
    std::int64_t pixels;
  };

  std::vector<Node> nodes_;
};

}  // namespace

Pieces pieces_of(const Bitmap& mask) {
  const auto [columns, rows] = mask.size();
  Pieces pieces;
  Forest forest;
  Runs above(columns);
  Runs runs(columns);
  for (int row = 0; row < rows; ++row) {
    runs.read(mask.row(row));
    int nearest = 0;
    for (int run = 0; run < runs.size(); ++run) {
      const int first = runs.first(run);
      const int end = runs.end(run);
      while (above.end(nearest) < first) ++nearest;
      const bool is_new = above.first(nearest) > end;
      int piece = is_new ? forest.add() : forest.root(above.piece(nearest));
      if (is_new) ++pieces.count;
      while (!is_new && above.first(nearest + 1) <= end) {
        const int other = forest.root(above.piece(++nearest));
        if (other == piece) {
          ++pieces.holes;
        } else {
          --pieces.count;
          piece = forest.join(piece, other);
        }
      }
      runs.piece(run) = piece;
      forest.pixels(piece) += end - first;
      pieces.largest = std::max(pieces.largest, forest.pixels(piece));
    }
    if (forest.size() / 2 > columns) forest.prune(runs);
    std::swap(above, runs);
  }
  return pieces;
}

}  // namespace ochre::analysis
