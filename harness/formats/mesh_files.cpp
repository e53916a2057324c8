#include "harness/formats/mesh_files.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/compile.h>

#include "harness/experiment/errors.hpp"

namespace ochre {
namespace {

static_assert(std::endian::native == std::endian::little);

using Piece = fmt::memory_buffer;
using Floats = std::array<float, 3>;

template <class Plain>
void put(Piece& piece, const Plain& plain) {
  piece.append(std::bit_cast<std::array<char, sizeof plain>>(plain));
}

/// Has `write` add each of `count` items to a piece, which is passed on whenever it is large.
template <class Write>
void in_pieces(std::size_t count, const Append& append, const Write& write) {
  Piece piece;
  for (std::size_t item = 0; item < count; ++item) {
    write(piece, item);
    if (piece.size() < 1 << 20 && item + 1 < count) continue;
    append({piece.data(), piece.size()});
    piece.clear();
  }
}

[[noreturn]] void refuse_floats() {
  throw InputError(
      "STL's 32-bit reals cannot tell this mesh's vertices apart; export it as OBJ or PLY, or move "
      "and scale the solid to lie about the origin");
}

std::vector<Floats> distinct_floats(const solid::Mesh& mesh) {
  const auto overflows = [](double value) {
    return std::abs(value) > std::numeric_limits<float>::max();
  };
  if (std::ranges::any_of(mesh.vertices, overflows)) refuse_floats();
  std::vector<Floats> points(mesh.vertex_count());
  for (std::size_t id = 0; id < points.size(); ++id)
    std::ranges::copy(mesh.vertex(id), points[id].begin());
  std::vector<Floats> sorted = points;
  std::ranges::sort(sorted);
  if (std::ranges::adjacent_find(sorted) != sorted.end()) refuse_floats();
  return points;
}

Floats unit_normal(const std::array<Floats, 3>& corners) {
  const auto point = [&](int i) { return Triple{corners[i][0], corners[i][1], corners[i][2]}; };
  const auto [x, y, z] = solid::area_normal(point(0), point(1), point(2));
  const double length = std::sqrt(x * x + y * y + z * z);
  if (length == 0) refuse_floats();
  return {float(x / length), float(y / length), float(z / length)};
}

}  // namespace

void write_stl(const solid::Mesh& mesh, const Append& append) {
  if (mesh.face_count() > std::numeric_limits<std::uint32_t>::max())
    throw InputError("STL cannot count so many triangles; export the mesh as OBJ or PLY");
  const std::vector<Floats> points = distinct_floats(mesh);
  Piece header;
  put(header, std::array<char, 80>{"Binary STL from ochre"});
  put(header, static_cast<std::uint32_t>(mesh.face_count()));
  append({header.data(), header.size()});
  in_pieces(mesh.face_count(), append, [&](Piece& piece, std::size_t face) {
    const auto [a, b, c] = mesh.face(face);
    const std::array corners{points[a], points[b], points[c]};
    put(piece, unit_normal(corners));
    put(piece, corners);
    put(piece, std::uint16_t{0});
  });
}

void write_obj(const solid::Mesh& mesh, const Append& append) {
  append("# From ochre\n");
  in_pieces(mesh.vertex_count(), append, [&](Piece& piece, std::size_t id) {
    const auto [x, y, z] = mesh.vertex(id);
    fmt::format_to(fmt::appender(piece), FMT_COMPILE("v {} {} {}\n"), x, y, z);
  });
  in_pieces(mesh.face_count(), append, [&](Piece& piece, std::size_t face) {
    const auto [a, b, c] = mesh.face(face);
    fmt::format_to(fmt::appender(piece), FMT_COMPILE("f {} {} {}\n"), a + 1, b + 1, c + 1);
  });
}

void write_ply(const solid::Mesh& mesh, const Append& append) {
  append(
      fmt::format("ply\nformat binary_little_endian 1.0\ncomment From ochre\n"
                  "element vertex {}\nproperty double x\nproperty double y\nproperty double z\n"
                  "element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
                  mesh.vertex_count(), mesh.face_count()));
  in_pieces(mesh.vertex_count(), append,
            [&](Piece& piece, std::size_t id) { put(piece, mesh.vertex(id)); });
  in_pieces(mesh.face_count(), append, [&](Piece& piece, std::size_t face) {
    put(piece, std::uint8_t{3});
    put(piece, mesh.face(face));
  });
}

}  // namespace ochre
