#include "kernels/solid/mesh/stitch.hpp"

#include <algorithm>
#include <utility>

#include "kernels/parallel.hpp"

namespace ochre::solid {
namespace {

/// No edge along z starts on a block's last layer, so unwanted writes can go there with no branch.
constexpr int unused_slot = slot_of(stride_of(3) - 1, 2);

class Stitcher {
 public:
  /// The patches are sorted by place.
  Stitcher(std::vector<Patch>& patches, const Lattice& lattice)
      : patches_(patches), lattice_(lattice) {
    for (const Patch& patch : patches) {
      first_vertex_.push_back(first_vertex_.back() + patch.vertices.size());
      first_corner_.push_back(first_corner_.back() + patch.corners.size());
    }
  }

  Mesh run() {
    Mesh mesh{Buffer<double>(3 * first_vertex_.back()), Buffer<VertexId>(first_corner_.back())};
    in_parallel(static_cast<int>(patches_.size()), 1 << 13, [&](int first, int end) {
      std::vector<VertexId> ids(slot_count);
      for (int number = first; number < end; ++number) {
        place_vertices(number, ids.data(), mesh.vertices.data() + 3 * first_vertex_[number]);
        for (int axes = 1; axes < 8; ++axes) borrow_vertices(number, axes, ids.data());
        std::ranges::transform(patches_[number].corners, mesh.faces.data() + first_corner_[number],
                               [&](Slot slot) { return ids[slot]; });
        // Other patches need only its shared vertices, and threads can share the freeing.
        std::exchange(patches_[number].vertices, {});
        std::exchange(patches_[number].corners, {});
      }
    });
    return mesh;
  }

 private:
  void place_vertices(int number, VertexId* ids, double* out) const {
    const Block block{patches_[number].place, lattice_.cells()};
    auto id = static_cast<VertexId>(first_vertex_[number]);
    for (const auto [slot, fraction] : patches_[number].vertices) {
      for (int axis = 0; axis < 3; ++axis) {
        const int index = block.first_point(axis) + coordinate_of(slot, axis);
        *out++ = kind_of(slot) == axis ? lattice_.between(axis, index, fraction)
                                       : lattice_.position(axis, index);
      }
      ids[slot] = id++;
    }
  }

  /// From the patch that is one further along each axis whose bit is set in `axes`.
  void borrow_vertices(int number, int axes, VertexId* ids) const {
    Divisions place = patches_[number].place;
    int high_faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
      place[axis] += axes >> axis & 1;
      high_faces |= (axes >> axis & 1) * block_cells * stride_of(axis);
    }
    const auto next = std::ranges::lower_bound(patches_, place, {}, &Patch::place);
    if (next == patches_.end() || next->place != place) return;
    const auto first = static_cast<VertexId>(first_vertex_[next - patches_.begin()]);
    for (const auto [slot, index] : next->shared) {
      const int is_on_them = (slot & high_faces) == 0;
      ids[unused_slot + is_on_them * (slot + high_faces - unused_slot)] = first + index;
    }
  }

  std::vector<Patch>& patches_;
  const Lattice& lattice_;
  std::vector<std::size_t> first_vertex_{0};
  std::vector<std::size_t> first_corner_{0};
};

}  // namespace

Mesh stitch(std::vector<Patch> patches, const Lattice& lattice) {
  std::ranges::sort(patches, {}, &Patch::place);
  return Stitcher(patches, lattice).run();
}

}  // namespace ochre::solid
