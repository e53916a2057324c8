#include "kernels/solid/volume/cells.hpp"

#include <algorithm>
#include <memory>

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

/// A cell's children. Bit k of a child's number says which side of the k-th halving it is on.
class Split {
 public:
  /// The only split with lanes to spare is the window's own, where that costs least.
  Split(const Cell& parent, const Walk& walk)
      : parent_(parent), halvings_((walk.depth - parent.depth() - 1) % halvings_at_once + 1) {
    for (int k = 0, axis = parent.depth() % walk.axes; k < halvings_; ++k) {
      axes_[k] = axis;
      axis = axis + 1 == walk.axes ? 0 : axis + 1;
    }
    points_[0] = parent.points;
    for (int k = 0; k < halvings_ && parent.points > 0; ++k) {
      for (int lower = 0; lower < 1 << k; ++lower) {
        const std::uint64_t kept = walk.lower_points(part(lower, k));
        points_[lower + (1 << k)] = points_[lower] - kept;
        points_[lower] = kept;
      }
    }
  }

  int count() const { return 1 << halvings_; }
  int depth() const { return parent_.depth() + halvings_; }
  std::uint64_t points(int number) const { return points_[number]; }
  Cell child(int number) const { return part(number, halvings_); }

  /// Each child's box, with each face worked out once.
  void find_boxes(const Region& window, std::array<Box<double>, lanes>& boxes) const {
    for (int axis = 0; axis < 3; ++axis) {
      // Four halvings meet one axis twice at most.
      std::array<int, 2> bits{};
      int cuts = 0;
      for (int k = 0; k < halvings_; ++k) {
        if (axes_[k] == axis) bits[cuts++] = 1 << k;
      }
      const std::int64_t side = side_in_steps(parent_.halvings[axis] + cuts);
      std::array<double, 5> faces{};
      for (int i = 0; i <= 1 << cuts; ++i)
        faces[i] = face(window, axis, parent_.corner[axis] + i * side);
      for (int number = 0; number < lanes; ++number) {
        const int place = ((number & bits[0]) != 0) * cuts + ((number & bits[1]) != 0);
        boxes[number][axis] = {faces[place], faces[place + 1]};
      }
    }
  }

 private:
  Cell part(int number, int halvings) const {
    Cell cell = parent_;
    for (int k = 0; k < halvings; ++k)
      cell.corner[axes_[k]] += (number >> k & 1) * side_in_steps(++cell.halvings[axes_[k]]);
    cell.points = points_[number];
    return cell;
  }

  const Cell& parent_;
  int halvings_;
  std::array<int, halvings_at_once> axes_{};
  std::array<std::uint64_t, lanes> points_{};
};

class Walker {
 public:
  Walker(const Region& window, const Walk& walk) : window_(window), walk_(walk) {}

  Findings run(field::Tape tape) const {
    Levels levels;
    return explore({.points = walk_.points}, tape, levels, 0);
  }

 private:
  struct Level {
    std::array<Box<double>, lanes> boxes;
    field::Bounds<double> bounds;
    std::vector<field::Node> shorter;
  };
  /// One thread's memory.
  using Levels = std::vector<std::unique_ptr<Level>>;

  static Level& level(Levels& levels, std::size_t index) {
    if (levels.size() <= index) levels.push_back(std::make_unique<Level>());
    return *levels[index];
  }

  Findings explore(const Cell& cell, field::Tape tape, Levels& levels, std::size_t index) const {
    Findings found;
    if (cell.depth() == walk_.depth && walk_.measure) {
      found.unsettled = volume_of(cell.box(window_));
      walk_.measure(cell, tape, found.measured);
      return found;
    }
    const Split split(cell, walk_);
    field::Bounds<double>& bounds = level(levels, index).bounds;
    std::array<Box<double>, lanes>& boxes = level(levels, index).boxes;
    split.find_boxes(window_, boxes);
    bounds.run(tape, std::span(boxes).first(split.count()));
    found.boxes = split.count();

    const int depth_left = walk_.depth - split.depth();
    std::array<int, lanes> open{};
    int open_count = 0;
    for (int i = 0; i < split.count(); ++i) {
      const auto [is_inside, is_open] = verdict_of(bounds.range(i));
      found.inside += is_inside * volume_of(boxes[i]);
      found.inside_points += is_inside * split.points(i);
      found.unsettled += is_open * volume_of(boxes[i]);
      open[open_count] = i;
      open_count += is_open;
    }
    if (depth_left == 0 && !walk_.measure) return found;
    found.unsettled = 0;

    const bool may_shorten = field::can_shorten(tape);
    const auto explore_open = [&](int i, Levels& own, std::size_t own_index) {
      std::vector<field::Node>& shorter = level(own, own_index).shorter;
      if (may_shorten) bounds.shorten(open[i], shorter);
      return explore(split.child(open[i]), may_shorten ? shorter : tape, own, own_index + 1);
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
