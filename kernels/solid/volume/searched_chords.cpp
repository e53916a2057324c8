// All the pieces of a block's rays are halved in step, so that they fill the evaluators' lanes.

#include <algorithm>

#include "kernels/field/evaluator.hpp"
#include "kernels/solid/volume/chords.hpp"

namespace ochre::solid {
namespace {

using field::lanes;

struct Piece {
  double start;
  unsigned ray;
  bool starts_inside;
  bool ends_inside;
};

/// One thread's memory.
struct Scratch {
  field::Bounds<double> bounds;
  field::Evaluator<double> evaluator;
  std::vector<Piece> pieces, open, last;
  PointBlock block{};
};

class Searcher {
 public:
  Searcher(field::Tape tape, const Rays& rays, Scratch& scratch, Tally& lengths)
      : tape_(tape), rays_(rays), own_(scratch), lengths_(lengths) {
    own_.evaluator.load(tape);
  }

  void run(const Search& search) {
    std::vector<Piece>& pieces = own_.pieces;
    const auto ray_count = static_cast<std::size_t>(rays_.rows) * lanes;
    pieces.resize(ray_count);
    for (std::size_t ray = 0; ray < ray_count; ++ray)
      pieces[ray] = {rays_.z.lo, static_cast<unsigned>(ray), false, false};
    double length = rays_.z.hi - rays_.z.lo;
    const auto most_open = static_cast<std::size_t>(search.most_pieces * length * ray_count);
    const auto at_end = [&](const Piece& piece) { return piece.start + length; };
    probe(pieces, &Piece::start, [](Piece& piece, bool is) { piece.starts_inside = is; });
    probe(pieces, at_end, [](Piece& piece, bool is) { piece.ends_inside = is; });

    for (std::uint64_t draws = 0; !pieces.empty(); length /= 2) {
      sort_out(length, length <= search.crossing);
      if (length <= search.feature || own_.open.size() > most_open) {
        own_.last.insert(own_.last.end(), own_.open.begin(), own_.open.end());
        own_.open.clear();
      }
      probe(
          own_.last,
          [&](const Piece& piece) { return piece.start + length * search.stream.uniform(draws++); },
          [&](const Piece& piece, bool is) { lengths_[piece.ray % lanes] += is * length; });
      pieces.resize(2 * own_.open.size());
      probe(
          own_.open, [&](const Piece& piece) { return piece.start + length / 2; },
          [&, half = pieces.begin()](const Piece& piece, bool is) mutable {
            *half++ = {piece.start, piece.ray, piece.starts_inside, is};
            *half++ = {piece.start + length / 2, piece.ray, is, piece.ends_inside};
          });
    }
  }

 private:
  double across(int axis, const Piece& piece) const {
    return rays_.through.along[axis][piece.ray / lanes][piece.ray % lanes];
  }

  /// Calls `use(piece, is_inside)` for the point at `z(piece)` on each, in order.
  template <class Place, class Use>
  void probe(std::span<Piece> pieces, const Place& z, Use use) {
    constexpr std::size_t block_size = std::size_t{lanes} * PointBlock::most_rows;
    for (std::size_t done = 0; done < pieces.size(); done += block_size) {
      const std::span<Piece> some =
          pieces.subspan(done, std::min(block_size, pieces.size() - done));
      const auto count = static_cast<unsigned>(some.size());
      for (unsigned i = 0; i < count; ++i) {
        const Triple point{across(0, some[i]), across(1, some[i]), std::invoke(z, some[i])};
        for (int axis = 0; axis < 3; ++axis)
          own_.block.along[axis][i / lanes][i % lanes] = point[axis];
      }
      const field::Rows<double> values = own_.evaluator.run(
          own_.block.coordinates(), static_cast<int>((count + lanes - 1) / lanes));
      for (unsigned i = 0; i < count; ++i)
        use(some[i], values[static_cast<int>(i / lanes)][i % lanes] < 0);
    }
  }

  /// Counts the pieces that are inside, and lists those to halve and those to judge at a point. One
  /// whose ends differ holds a crossing, which needs no intervals to show.
  void sort_out(double length, bool are_crossings_found) {
    std::vector<Piece>& pieces = own_.pieces;
    std::vector<Piece>& crossings = are_crossings_found ? own_.last : own_.open;
    own_.open.clear();
    own_.last.clear();
    crossings.resize(pieces.size());
    std::size_t crossed = 0;
    std::size_t level = 0;
    for (const Piece& piece : pieces) {
      const bool is_crossed = piece.starts_inside != piece.ends_inside;
      crossings[crossed] = piece;
      pieces[level] = piece;
      crossed += is_crossed;
      level += !is_crossed;
    }
    crossings.resize(crossed);

    std::size_t open = own_.open.size();
    own_.open.resize(open + level);
    std::array<field::Box<double>, lanes> boxes;
    for (std::size_t done = 0; done < level; done += lanes) {
      const int count = static_cast<int>(std::min<std::size_t>(lanes, level - done));
      for (int i = 0; i < count; ++i) {
        const Piece& piece = pieces[done + i];
        const double x = across(0, piece);
        const double y = across(1, piece);
        boxes[i] = {{{x, x}, {y, y}, {piece.start, piece.start + length}}};
      }
      own_.bounds.run(tape_, std::span(boxes).first(count));
      for (int i = 0; i < count; ++i) {
        const Piece& piece = pieces[done + i];
        const auto [is_inside, is_open] = verdict_of(own_.bounds.range(i));
        lengths_[piece.ray % lanes] += is_inside * length;
        own_.open[open] = piece;
        open += is_open;
      }
    }
    own_.open.resize(open);
  }

  field::Tape tape_;
  const Rays& rays_;
  Scratch& own_;
  Tally& lengths_;
};

}  // namespace

void add_searched_chords(field::Tape tape, const Rays& rays, const Search& search, Tally& lengths) {
  thread_local Scratch scratch;
  Searcher(tape, rays, scratch, lengths).run(search);
}

}  // namespace ochre::solid
