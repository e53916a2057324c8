#include "analysis/mesh/measures.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace ochre::analysis {
namespace {

using solid::Mesh;
using solid::VertexId;

/// Disjoint sets of numbers, each known by its least.
class Partition {
 public:
  explicit Partition(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  void join(VertexId a, VertexId b) {
    if (parents_[a] == parents_[b]) return;
    a = root(a);
    b = root(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// Each number's set, counted in the order of their least members.
  Buffer<VertexId> labels() && {
    VertexId sets = 0;
    for (std::size_t i = 0; i < parents_.size(); ++i)
      parents_[i] = parents_[i] == i ? sets++ : parents_[parents_[i]];
    return std::move(parents_);
  }

 private:
  VertexId root(VertexId member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  Buffer<VertexId> parents_;
};

struct Shell {
  Triple rightmost;  ///< Its vertex with the greatest x.
  double volume = 0;

  bool is_cavity() const { return volume < 0; }
};

Buffer<VertexId> shell_of_each_vertex(const Mesh& mesh) {
  Partition shells(mesh.vertex_count());
  // In a closed surface each edge is walked both ways, and these terms cancel.
  const auto term = [](std::uint64_t from, std::uint64_t to) { return from * to * (from - to); };
  std::uint64_t imbalance = 0;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const auto [a, b, c] = mesh.face(face);
    shells.join(a, b);
    shells.join(a, c);
    imbalance += term(a, b) + term(b, c) + term(c, a);
  }
  if (imbalance != 0) throw std::invalid_argument("the mesh is not closed");
  return std::move(shells).labels();
}

/// Each shell's piece. The line along x through a cavity's rightmost vertex enters the solid there,
/// and leaves it at its next vertex. So that is on the same piece: its outside, or another cavity.
Buffer<VertexId> piece_of_each_shell(const Mesh& mesh, const Buffer<VertexId>& shell_of,
                                     const std::vector<Shell>& shells) {
  // A hash picks out the vertices that may be on such lines, and sorting puts them in order.
  const int bits = std::bit_width(shells.size()) + 7;
  const auto line_hash = [bits](const Triple& point) {
    return std::bit_cast<std::uint64_t>(point[1] + std::numbers::pi * point[2]) *
               0x9e3779b97f4a7c15 >>
           (64 - bits);
  };
  const auto along_lines = [](const Triple& point) { return Triple{point[2], point[1], point[0]}; };
  std::vector<bool> is_wanted(std::size_t{1} << bits);
  for (const Shell& shell : shells) {
    if (shell.is_cavity()) is_wanted[line_hash(shell.rightmost)] = true;
  }
  std::vector<std::pair<Triple, VertexId>> stops;
  for (std::size_t id = 0; id < mesh.vertex_count(); ++id) {
    if (is_wanted[line_hash(mesh.vertex(id))])
      stops.emplace_back(along_lines(mesh.vertex(id)), shell_of[id]);
  }
  std::ranges::sort(stops);

  Partition pieces(shells.size());
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const auto& [point, shell] = stops[i - 1];
    if (shells[shell].is_cavity() && point == along_lines(shells[shell].rightmost))
      pieces.join(shell, stops[i].second);
  }
  return std::move(pieces).labels();
}

}  // namespace

MeshMeasures measures_of(const Mesh& mesh) {
  const Buffer<VertexId> shell_of = shell_of_each_vertex(mesh);
  std::vector<Shell> shells;
  for (std::size_t id = 0; id < mesh.vertex_count(); ++id) {
    const Triple point = mesh.vertex(id);
    if (shell_of[id] == shells.size()) shells.push_back({point});
    if (Shell& shell = shells[shell_of[id]]; point[0] > shell.rightmost[0]) shell.rightmost = point;
  }

  MeshMeasures found;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    const auto [a, b, c] = mesh.face(face);
    const auto [x, y, z] = solid::area_normal(mesh.vertex(a), mesh.vertex(b), mesh.vertex(c));
    found.area += std::sqrt(x * x + y * y + z * z) / 2;
    // The flux of (x, 0, 0), with x taken from the shell itself so that a speck keeps its digits.
    Shell& shell = shells[shell_of[a]];
    const auto depth = [&](VertexId id) { return mesh.vertex(id)[0] - shell.rightmost[0]; };
    shell.volume += x * (depth(a) + depth(b) + depth(c)) / 6;
  }

  found.cavities = std::ranges::count_if(shells, &Shell::is_cavity);
  found.pieces = shells.size() - found.cavities;
  found.genus = (2 * shells.size() + mesh.face_count() / 2 - mesh.vertex_count()) / 2;
  const Buffer<VertexId> piece_of = piece_of_each_shell(mesh, shell_of, shells);
  std::vector<double> volumes(shells.size());
  for (std::size_t i = 0; i < shells.size(); ++i) volumes[piece_of[i]] += shells[i].volume;
  for (const double volume : volumes) {
    found.volume += volume;
    found.largest_piece = std::max(found.largest_piece, volume);
  }
  return found;
}

}  // namespace ochre::analysis
