#include "kernels/solid/mesh/patch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <memory>

#include "kernels/field/procedure.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

static_assert(std::endian::native == std::endian::little &&
              Triangles().corners.size() == field::lanes);

/// A bit for each of 64 points in a run of slots: four rows along x.
using Word = std::uint64_t;
constexpr Word each_row = 0x0001'0001'0001'0001;
constexpr int up = stride_of(1);
constexpr int back = stride_of(2);

/// Which of a block's points are inside.
class Signs {
 public:
  template <class Real>
  Signs(const Samples<Real>& samples, int layers) {
    // Whole words make a longer loop, with fewer sums across lanes.
    for (int first = 0; first < layers * back; first += 32) {
      std::uint32_t bits = 0;
#pragma GCC unroll 1
      for (int i = 0; i < 32; ++i) bits |= std::uint32_t{samples[first + i] < 0} << i;
      std::memcpy(&rows_[first / up], &bits, sizeof bits);
    }
  }

  /// From the start of a row.
  Word from(int point) const {
    Word word = 0;
    std::memcpy(&word, &rows_[point / up], sizeof word);
    return word;
  }

  /// Of the cell that starts at this point, as `Cases` are indexed.
  int corners(int point) const {
    const auto face = [&](int first) {
      const Word rows = from(first) >> point % up;
      return static_cast<int>((rows & 3) | (rows >> (up - 2) & 12));
    };
    return face(point) | face(point + back) << 4;
  }

 private:
  /// With room to read a word that starts a layer and a row past the end.
  std::array<std::uint16_t, (block_points + 2) * block_points> rows_{};
};

/// The points from `low` up to, but without, `end`.
struct Span {
  Divisions low;
  Divisions end;
};

/// Calls `visit` on each point of the span whose bit is set by `chosen`, which gives a word for its
/// first point.
template <class Chosen, class Visit>
void for_points(const Span& span, const Chosen& chosen, const Visit& visit) {
  const Word columns = ((Word{1} << span.end[0]) - (Word{1} << span.low[0])) * each_row;
  for (int y = span.low[1]; y < span.end[1]; y += 4) {
    const Word within = columns >> up * std::max(y + 4 - span.end[1], 0);
    for (int z = span.low[2]; z < span.end[2]; ++z) {
      const int first = y * up + z * back;
      for (Word bits = chosen(first) & within; bits != 0; bits &= bits - 1)
        visit(first + std::countr_zero(bits));
    }
  }
}

/// Where the line between two values is zero. A NaN or an infinity says nothing of that.
template <class Real>
float crossing(Real from, Real to) {
  const Real fall = from - to;
  return std::isfinite(fall) ? static_cast<float>(from / fall) : 0.5F;
}

/// Room for the most that a block can have.
struct Draft {
  static constexpr int most_triangles = (5 * block_cells + 6 * 3) * block_cells * block_cells;

  std::array<Patch::Vertex, slot_count> vertices;
  std::array<Patch::Shared, slot_count> shared;
  /// With room to copy the whole of the last case.
  std::array<Slot, 3 * most_triangles + field::lanes> corners;
};

template <class Real>
class March {
 public:
  March(const Block& block, const Samples<Real>& samples, Draft& draft)
      : block_(block), samples_(samples), signs_(samples, block.cells(2) + 1), draft_(draft) {
    for (int axis = 0; axis < 3; ++axis) {
      cells_.end[axis] = block.cells(axis);
      owned_.end[axis] = block.cells(axis) + block.meets_window(axis, 1);
    }
  }

  Patch run(const CaseTables& tables) {
    add_surface(tables.surface);
    const int surface_corners = corners_;
    for (int axis = 0; axis < 3 && surface_corners > 0; ++axis) add_crossings(axis);
    add_caps(tables);
    return {block_.place,
            {draft_.vertices.data(), draft_.vertices.data() + vertices_},
            {draft_.shared.data(), draft_.shared.data() + shared_},
            {draft_.corners.data(), draft_.corners.data() + corners_},
            corners_ > surface_corners};
  }

 private:
  void add_vertex(Slot slot, float fraction) {
    draft_.shared[shared_] = {slot, static_cast<std::uint16_t>(vertices_)};
    shared_ += (coordinate_of(slot, 0) * coordinate_of(slot, 1) * coordinate_of(slot, 2)) == 0;
    draft_.vertices[vertices_++] = {slot, fraction};
  }

  /// Copying the whole of a case, whatever its length, takes one vector and no branch.
  void add_cell(const Cases& cases, int point) {
    const Triangles& triangles = cases[signs_.corners(point)];
    field::for_lanes([=, from = triangles.corners.data(), to = &draft_.corners[corners_]](int i) {
      to[i] = static_cast<Slot>(from[i] + point);
    });
    corners_ += triangles.corner_count;
  }

  void add_surface(const Cases& cases) {
    const auto is_cut = [&](int first) {
      const Word a = signs_.from(first);
      const Word b = signs_.from(first + up);
      const Word c = signs_.from(first + back);
      const Word d = signs_.from(first + up + back);
      const Word some = a | b | c | d;
      const Word all = a & b & c & d;
      return (some | some >> 1) & ~(all & all >> 1);
    };
    for_points(cells_, is_cut, [&](int point) { add_cell(cases, point); });
  }

  void add_crossings(int axis) {
    Span edges = owned_;
    edges.end[axis] = cells_.end[axis];
    const int stride = stride_of(axis);
    const auto is_crossed = [&](int first) {
      return signs_.from(first) ^
             (axis == 0 ? signs_.from(first) >> 1 : signs_.from(first + stride));
    };
    for_points(edges, is_crossed, [&](int point) {
      add_vertex(slot_of(point, axis), crossing(samples_[point], samples_[point + stride]));
    });
  }

  void add_caps(const CaseTables& tables) {
    const auto layer = [](Span span, int axis, int index) {
      span.low[axis] = index;
      span.end[axis] = index + 1;
      return span;
    };
    // A point on an edge of the window goes to the first face that has it.
    Span left = owned_;
    for (int axis = 0; axis < 3; ++axis) {
      for (int side = 0; side < 2; ++side) {
        if (!block_.meets_window(axis, side)) continue;
        for_points(
            layer(cells_, axis, side * (cells_.end[axis] - 1)), [](int) { return ~Word{0}; },
            [&](int point) { add_cell(tables.caps[axis][side], point); });
        for_points(
            layer(left, axis, side == 0 ? left.low[axis]++ : --left.end[axis]),
            [&](int first) { return signs_.from(first); },
            [&](int point) { add_vertex(slot_of(point, on_point), 0); });
      }
    }
  }

  const Block& block_;
  const Samples<Real>& samples_;
  Signs signs_;
  Draft& draft_;
  Span cells_{};
  Span owned_{};
  int vertices_ = 0;
  int shared_ = 0;
  int corners_ = 0;
};

}  // namespace

template <class Real>
Patch patch_of(const Block& block, const Samples<Real>& samples) {
  thread_local const auto draft = std::make_unique_for_overwrite<Draft>();
  return vectorized([&, &tables = case_tables(), &room = *draft] {
    return March<Real>(block, samples, room).run(tables);
  });
}

template Patch patch_of(const Block&, const Samples<float>&);
template Patch patch_of(const Block&, const Samples<double>&);

}  // namespace ochre::solid
