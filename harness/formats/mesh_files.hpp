// Meshes as binary STL, Wavefront OBJ and binary PLY.
#pragma once

#include <array>
#include <string_view>

#include "harness/store/file.hpp"
#include "kernels/solid/mesh/mesh.hpp"

namespace ochre {

/// STL has only 32-bit reals, and its readers join triangles by position. Throws InputError if that
/// would join two vertices or flatten a triangle.
void write_stl(const solid::Mesh& mesh, const Append& append);
/// These two keep every bit.
void write_obj(const solid::Mesh& mesh, const Append& append);
void write_ply(const solid::Mesh& mesh, const Append& append);

struct MeshFormat {
  std::string_view extension;
  void (*write)(const solid::Mesh&, const Append&);
};

inline constexpr std::array<MeshFormat, 3> mesh_formats{
    {{".stl", write_stl}, {".obj", write_obj}, {".ply", write_ply}}};

}  // namespace ochre
