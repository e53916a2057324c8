#include "kernels/solid/volume/cells.hpp"

#include <algorithm>
#include <deque>

#include "kernels/parallel.hpp"

namespace ochre::solid {
namespace {

using field::Box;
using field::lanes;

/// This many halvings make a child for each lane.
constexpr int halvings_at_once = 4;

/// The face that is this many steps of 2^-32 along an axis.
double face(const Region& window, int axis, std::int64_t steps) {
  const double share = static_cast<double>(steps) * 0x1p-32;
  return share == 1 ? window.high[axis]
                    : std::min(window.low[axis] + window.side(axis) * share, window.high[axis]);
}

std::int64_t side_in_steps(int halvings) {
  return std::int64_t{1} << (Cell::most_halvings - halvings);
}

double volume_of(const Box<double>& box) {
  return (box[0].hi - box[0].lo) * (box[1].hi - box[1].lo) * (box[2].hi - box[2].lo);
}

class Walker {
 public:
  Walker(const Region& window, const Walk& walk) : window_(window), walk_(walk) {}

  Findings run(field::Tape tape) const {
    Levels levels;
    return explore({.points = walk_.points}, tape, levels, 0);
  }

 private:
  struct Level {
    field::Bounds<double> bounds;
    std::vector<field::Node> shorter;
  };
  /// One thread's memory.
  using Levels = std::deque<Level>;

  struct Children {
    std::array<Cell, lanes> cells;
    std::array<Box<double>, lanes> boxes;
    int count = 1;
  };

  static Level& level(Levels& levels, std::size_t index) {
    if (levels.size() <= index) levels.resize(index + 1);
    return levels[index];
  }

  /// Any split with lanes to spare is the window's own, where it costs least.
  Children split(const Cell& parent) const {
    Children children;
    auto& [cells, boxes, count] = children;
    cells[0] = parent;
    boxes[0] = parent.box(window_);
    const int halvings = (walk_.depth - parent.depth() - 1) % halvings_at_once + 1;
    for (int done = 0; done < halvings; ++done, count *= 2) {
      const int axis = (parent.depth() + done) % walk_.axes;
      for (int lower = 0, upper = count; lower < count; ++lower, ++upper) {
        Cell& cell = cells[lower];
        const std::uint64_t kept = cell.points == 0 ? 0 : walk_.lower_points(cell);
        ++cell.halvings[axis];
        cells[upper] = cell;
        cells[upper].corner[axis] += side_in_steps(cell.halvings[axis]);
        cells[upper].points -= kept;
        cell.points = kept;
        boxes[upper] = boxes[lower];
        boxes[lower][axis].hi = boxes[upper][axis].lo =
            face(window_, axis, cells[upper].corner[axis]);
      }
    }
    return children;
  }

  Findings explore(const Cell& cell, field::Tape tape, Levels& levels, std::size_t index) const {
    Findings found;
    if (cell.depth() == walk_.depth && walk_.measure) {
      found.unsettled = volume_of(cell.box(window_));
      walk_.measure(cell, tape, found.measured);
      return found;
    }
    const Children children = split(cell);
    field::Bounds<double>& bounds = level(levels, index).bounds;
    bounds.run(tape, std::span(children.boxes).first(children.count));
    found.boxes = children.count;

    const int depth_left = walk_.depth - children.cells[0].depth();
    std::array<int, lanes> open{};
    int open_count = 0;
    for (int i = 0; i < children.count; ++i) {
      const bool is_inside = bounds.range(i).is_inside();
      const bool is_open = !is_inside & !bounds.range(i).is_outside();
      const double volume = volume_of(children.boxes[i]);
      found.inside += is_inside * volume;
      found.inside_points += is_inside * children.cells[i].points;
      found.unsettled += is_open * volume;
      open[open_count] = i;
      open_count += is_open;
    }
    if (depth_left == 0 && !walk_.measure) return found;
    found.unsettled = 0;

    const bool may_shorten = field::can_shorten(tape);
    const auto explore_open = [&](int i, Levels& own, std::size_t own_index) {
      std::vector<field::Node>& shorter = level(own, own_index).shorter;
      if (may_shorten) bounds.shorten(open[i], shorter);
      return explore(children.cells[open[i]], may_shorten ? shorter : tape, own, own_index + 1);
    };
    // The cells on a surface double with every one and a half halvings.
    const double work =
        std::ldexp(walk_.measure_cost * static_cast<double>(tape.size()), 2 * depth_left / 3);
    constexpr double worth_sharing = 1 << 19;
    if (work < worth_sharing) {
      for (int i = 0; i < open_count; ++i) found += explore_open(i, levels, index);
      return found;
    }
    std::array<Findings, lanes> parts;
    in_parallel(open_count, static_cast<std::size_t>(worth_sharing), [&](int first, int end) {
      Levels own;
      for (int i = first; i < end; ++i) parts[i] = explore_open(i, own, 0);
    });
    for (const Findings& part : parts) found += part;
    return found;
  }

  const Region& window_;
  const Walk& walk_;
};

}  // namespace

Box<double> Cell::box(const Region& window) const {
  return array_of<3>([&](int axis) {
    return field::Interval<double>{
        face(window, axis, corner[axis]),
        face(window, axis, corner[axis] + side_in_steps(halvings[axis]))};
  });
}

Stream Cell::own(Stream stream) const {
  return stream.branch(std::uint64_t{corner[0]} << 32 | corner[1])
      .branch(std::uint64_t{corner[2]} << 32 | static_cast<std::uint64_t>(depth()));
}

Findings& Findings::operator+=(const Findings& more) {
  inside += more.inside;
  unsettled += more.unsettled;
  inside_points += more.inside_points;
  boxes += more.boxes;
  for (int lane = 0; lane < lanes; ++lane) measured[lane] += more.measured[lane];
  return *this;
}

Findings walk_cells(field::Tape tape, const Region& window, const Walk& walk) {
  return Walker(window, walk).run(tape);
}

double walk_memory(std::size_t operations, int threads) {
  constexpr double levels = 8;
  constexpr double node_bytes = 3 * lanes * sizeof(double) + sizeof(field::Node);
  return static_cast<double>(operations) * node_bytes * (1 + levels * threads);
}

}  // namespace ochre::solid
