// A mesh as an experiment's output: one name for `keep`, and two arrays.
#pragma once

#include "harness/experiment/trial.hpp"
#include "kernels/solid/mesh/mesh.hpp"

namespace ochre {

class MeshOutput {
 public:
  static constexpr const char* name = "mesh";
  static constexpr const char* vertices = "vertices";
  static constexpr const char* faces = "faces";

  explicit MeshOutput(Outputs& outputs) : slot_(outputs.arrays.size()) {
    const auto add = [&](const char* part, const char* meaning, std::vector<std::string> axes) {
      outputs.arrays.push_back({.name = part,
                                .meaning = meaning,
                                .axes = std::move(axes),
                                .is_large = true,
                                .part_of = name});
    };
    add(vertices, "x, y and z of each vertex", {"vertex", "coordinate"});
    add(faces, "each triangle's vertices, counted from 0, anticlockwise from outside",
        {"face", "corner"});
  }

  bool is_kept(const Trial& trial) const { return trial.stored[slot_]; }

  void set(Results& results, solid::Mesh mesh) const {
    results.arrays[slot_] = Array{{mesh.vertex_count(), 3}, std::move(mesh.vertices)};
    results.arrays[slot_ + 1] = Array{{mesh.face_count(), 3}, std::move(mesh.faces)};
  }

 private:
  std::size_t slot_;
};

}  // namespace ochre
