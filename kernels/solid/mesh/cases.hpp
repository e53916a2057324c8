// The triangles of a cell, for each way in which its corners can be inside or outside.
//
// All follow from one rule for a face: each run of inside corners around it is cut off by a segment
// of its own. Two cells therefore agree on the face between them. The segments of a cell join into
// loops, which are filled without a diagonal in any face, where the next cell might put one too.
#pragma once

#include <array>
#include <cstdint>

namespace ochre::solid {

/// A block has this many points along each side, and shares its faces with its neighbours.
inline constexpr int block_points = 16;
inline constexpr int block_cells = block_points - 1;

/// Names a place for a vertex in a block. From the lowest, four bits each hold a point's x, y and
/// z. The next two hold the axis of an edge that starts there, or `on_point`.
using Slot = std::uint16_t;
inline constexpr int on_point = 3;
inline constexpr int slot_count = 4 << 12;

constexpr int stride_of(int axis) { return 1 << 4 * axis; }
constexpr Slot slot_of(int point, int kind) { return static_cast<Slot>(point | kind << 12); }
constexpr int kind_of(Slot slot) { return slot >> 12; }
constexpr int coordinate_of(Slot slot, int axis) { return slot >> 4 * axis & 15; }

/// For the cell at a block's origin. Adding another cell's lowest point moves them there.
struct Triangles {
  std::array<Slot, 16> corners;
  std::uint16_t corner_count;
};

/// Indexed by a cell's inside corners, with the bit x + 2y + 4z for each.
using Cases = std::array<Triangles, 256>;

struct CaseTables {
  Cases surface;
  /// By axis, and low or high side: the inside part of that face, for where the window ends.
  std::array<std::array<Cases, 2>, 3> caps;
};

const CaseTables& case_tables();

}  // namespace ochre::solid
