#include "kernels/field/render.hpp"

#include <algorithm>
#include <deque>

#include "kernels/field/deposit.hpp"
#include "kernels/field/evaluator.hpp"
#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::field {
namespace {

/// A tile has this many children along each side: one for each lane in all.
constexpr int branching = 4;
/// Threads share the children of tiles down to this side, which each have whole words of the mask.
constexpr int task_side = 256;

/// A square, less what lies past the grid.
struct Tile {
  int row;
  int column;
  int side;
};

template <class Real>
class Renderer {
 public:
  Renderer(const Grid& grid, bool prunes, Rendering& out)
      : size_(grid.size), prunes_(prunes), out_(out) {
    const Window& window = grid.window;
    for (int column = 0; column < size_.columns; ++column)
      xs_.push_back(
          static_cast<Real>(sample_position(window.xmin, window.xmax, column, size_.columns)));
    xs_.insert(xs_.end(), lanes, xs_.back());
    for (int row = 0; row < size_.rows; ++row)
      ys_.push_back(static_cast<Real>(sample_position(window.ymax, window.ymin, row, size_.rows)));
  }

  void draw(Tape tape) const {
    int side = lanes;
    while (side < std::max(size_.columns, size_.rows)) side *= branching;
    Workspace workspace;
    draw({0, 0, side}, tape, workspace, 0);
    finish_deposits();
  }

 private:
  struct Children {
    std::array<Tile, lanes> tiles;
    std::array<Box<Real>, lanes> boxes;
    int count = 0;
  };
  /// The children that intervals have not settled.
  struct Open {
    std::array<int, lanes> places{};
    int count = 0;
  };
  struct Level {
    Bounds<Real> bounds;
    std::vector<Node> shorter;
  };
  /// One thread's memory.
  struct Workspace {
    Level& level(std::size_t depth) {
      if (levels.size() <= depth) levels.resize(depth + 1);
      return levels[depth];
    }

    std::deque<Level> levels;
    Evaluator<Real> evaluator;
    alignas(64) std::array<Real, lanes * most_rows> y;
  };

  int end_row(const Tile& tile) const { return std::min(tile.row + tile.side, size_.rows); }
  int end_column(const Tile& tile) const {
    return std::min(tile.column + tile.side, size_.columns);
  }

  bool may_settle() const { return prunes_ && !out_.values; }

  void draw(const Tile& tile, Tape tape, Workspace& workspace, std::size_t depth) const {
    const bool may_shorten = prunes_ && can_shorten(tape);
    const bool has_bounds = may_shorten || may_settle();
    if (tile.side == lanes || (tile.side <= task_side && !has_bounds))
      return evaluate(tile, tape, workspace);

    const Children children = children_of(tile);
    Level& level = workspace.level(depth);
    if (has_bounds) level.bounds.run(tape, std::span(children.boxes).first(children.count));
    const Open open = settle(children, level.bounds);
    if (is_better_whole(tile, tape, open, may_shorten, level))
      return evaluate(tile, tape, workspace);

    const auto draw_open = [&](int first, int end, Workspace& own, std::size_t own_depth) {
      std::vector<Node>& shorter = own.level(own_depth).shorter;
      for (const int i : std::span(open.places).subspan(first, end - first)) {
        if (may_shorten) level.bounds.shorten(i, shorter);
        draw(children.tiles[i], may_shorten ? shorter : tape, own, own_depth + 1);
      }
    };
    if (!is_shared(tile)) return draw_open(0, open.count, workspace, depth);
    const std::size_t side = tile.side / branching;
    in_parallel(open.count, side * side * tape.size() / 8, [&](int first, int end) {
      Workspace own;
      draw_open(first, end, own, 0);
      finish_deposits();
    });
  }

  Children children_of(const Tile& tile) const {
    const int side = tile.side / branching;
    Children children;
    for (int row = tile.row; row < end_row(tile); row += side) {
      for (int column = tile.column; column < end_column(tile); column += side) {
        const Tile& child = children.tiles[children.count] = {row, column, side};
        children.boxes[children.count++] = {{{xs_[column], xs_[end_column(child) - 1]},
                                             {ys_[end_row(child) - 1], ys_[row]},
                                             {0, 0}}};
      }
    }
    return children;
  }

  /// Fills the children that are wholly inside, and passes over those wholly outside.
  Open settle(const Children& children, const Bounds<Real>& bounds) const {
    Open open;
    for (int i = 0; i < children.count; ++i) {
      if (may_settle() && bounds.range(i).is_inside())
        fill(children.tiles[i]);
      else if (!may_settle() || !bounds.range(i).is_outside())
        open.places[open.count++] = i;
    }
    return open;
  }

  /// Small blocks cost more for each point, which only a much shorter tape makes up for.
  static bool is_better_whole(const Tile& tile, Tape tape, const Open& open, bool may_shorten,
                              Level& level) {
    if (tile.side != lanes * branching || open.count <= lanes * 3 / 4) return false;
    if (!may_shorten) return true;
    level.bounds.shorten(open.places[open.count / 2], level.shorter);
    return 2 * level.shorter.size() > tape.size();
  }

  /// Whether threads share its children. A small grid has no larger tiles to share.
  bool is_shared(const Tile& tile) const {
    return tile.side > task_side ||
           (tile.side == task_side && size_.pixels() <= task_side * task_side);
  }

  void fill(const Tile& tile) const {
    for (int row = tile.row; row < end_row(tile); ++row) {
      for (int column = tile.column; column < end_column(tile); column += Bitmap::word_bits) {
        const int width = std::min(Bitmap::word_bits, end_column(tile) - column);
        out_.mask.row(row)[column / Bitmap::word_bits] |=
            ~Bitmap::Word{0} >> (Bitmap::word_bits - width) << column % Bitmap::word_bits;
      }
    }
  }

  void evaluate(const Tile& tile, Tape tape, Workspace& workspace) const {
    static constexpr Row<Real> zeros{};
    Row<Real> x;
    workspace.evaluator.load(tape);
    const int block_rows = workspace.evaluator.modest_rows();
    for (int top = tile.row; top < end_row(tile); top += block_rows) {
      const int rows = std::min(block_rows, end_row(tile) - top);
      vectorized([rows, from = &ys_[top], to = workspace.y.data()] {
        for (int row = 0; row < rows; ++row)
          for_lanes([=, y = from[row]](int lane) { (to + row * lanes)[lane] = y; });
      });
      for (int left = tile.column; left < end_column(tile); left += lanes) {
        std::copy_n(&xs_[left], lanes, x.begin());
        const Coordinates<Real> at{
            {{x.data(), 0, false}, {workspace.y.data(), lanes, true}, {zeros.data(), 0, true}}};
        store(workspace.evaluator.run(at, rows), top, rows, left);
      }
    }
  }

  /// A negative double that is too small for a float stays negative.
  void store(const Rows<double>& block, int top, int rows, int left) const {
    alignas(64) std::array<float, lanes * most_rows> rounded;
    vectorized([=, to = rounded.data()] {
      for (int row = 0; row < rows; ++row) {
        for_lanes([&](int lane) {
          const double value = block[row][lane];
          (to + row * lanes)[lane] =
              static_cast<float>(value < 0 ? lesser<double>(value, -hair) : value);
        });
      }
    });
    store(Rows<float>{rounded.data()}, top, rows, left);
  }

  void store(const Rows<float>& block, int top, int rows, int left) const {
    deposit(block, top, rows, left, out_);
  }

  Size size_;
  bool prunes_;
  Rendering& out_;
  std::vector<Real> xs_;
  std::vector<Real> ys_;
};

}  // namespace

Rendering render(const Formula& formula, const Grid& grid, const RenderOptions& options) {
  const Formula lowered = lower(formula, options.goal);
  const Window& window = grid.window;
  const Box<double> box{{{window.xmin, window.xmax}, {window.ymin, window.ymax}, {0, 0}}};
  const int steps = std::max(grid.size.columns, grid.size.rows);
  Rendering out{Bitmap(grid.size),
                {},
                options.precision ? *options.precision : precision_for(lowered.nodes, box, steps)};
  if (options.goal == Goal::values) out.values = Raster<float>::unset(grid.size);
  if (out.precision == Precision::floats)
    Renderer<float>(grid, options.prunes, out).draw(lowered.nodes);
  else
    Renderer<double>(grid, options.prunes, out).draw(lowered.nodes);
  return out;
}

double render_memory(std::size_t operations, int threads) {
  constexpr double levels = 3;
  constexpr double node_bytes = 3 * lanes * sizeof(double) + sizeof(Node);
  return static_cast<double>(operations) * node_bytes * (1 + levels * threads);
}

}  // namespace ochre::field
