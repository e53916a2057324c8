#include "kernels/solid/mesh/cases.hpp"

#include <cmath>
#include <map>
#include <span>
#include <vector>

namespace ochre::solid {
namespace {

/// A corner of the cell or the middle of an edge, in half cells.
using Place = std::array<int, 3>;
using Polygon = std::vector<Place>;

Slot slot_at(const Place& place) {
  int point = 0;
  int kind = on_point;
  for (int axis = 0; axis < 3; ++axis) {
    point += place[axis] / 2 * stride_of(axis);
    if (place[axis] == 1) kind = axis;
  }
  return slot_of(point, kind);
}

/// A face's corners and the edges between them, anticlockwise from outside.
std::array<Place, 8> ring_of(int axis, int side) {
  constexpr std::array first{0, 1, 2, 2, 2, 1, 0, 0};
  constexpr std::array second{0, 0, 0, 1, 2, 2, 2, 1};
  std::array<Place, 8> ring{};
  for (int i = 0; i < 8; ++i) {
    ring[i][axis] = 2 * side;
    ring[i][(axis + 2 - side) % 3] = first[i];
    ring[i][(axis + 1 + side) % 3] = second[i];
  }
  return ring;
}

/// One for each run of inside corners, from the edge before it to the edge after.
std::vector<Polygon> inside_parts(int corners, int axis, int side) {
  const std::array<Place, 8> ring = ring_of(axis, side);
  const auto is_inside = [&](int i) {
    const auto [x, y, z] = ring[i % 8];
    return (corners >> (x / 2 + y + 2 * z) & 1) == 1;
  };
  std::vector<Polygon> parts;
  for (int before = 0; before < 8; before += 2) {
    if (is_inside(before) || !is_inside(before + 2)) continue;
    Polygon& part = parts.emplace_back(1, ring[before + 1]);
    int i = before + 2;
    for (; is_inside(i); i += 2) part.push_back(ring[i % 8]);
    part.push_back(ring[(i - 1) % 8]);
  }
  if (parts.empty() && is_inside(0)) parts.push_back({ring[0], ring[2], ring[4], ring[6]});
  return parts;
}

/// Its length, or infinity if it lies in a face.
double diagonal_cost(const Place& from, const Place& to) {
  int square = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] == to[axis] && from[axis] != 1) return HUGE_VAL;
    square += (to[axis] - from[axis]) * (to[axis] - from[axis]);
  }
  return std::sqrt(square);
}

struct Filling {
  double cost;
  std::vector<Place> corners{};
};

/// Tries each apex for the triangle on the side from the loop's last place to its first.
Filling cheapest_filling(std::span<const Place> loop) {
  Filling best{loop.size() == 2 ? 0 : HUGE_VAL};
  for (std::size_t apex = 1; apex + 1 < loop.size(); ++apex) {
    Filling filling{0, {loop.front(), loop[apex], loop.back()}};
    for (const std::span<const Place> rest : {loop.first(apex + 1), loop.subspan(apex)}) {
      if (rest.size() == 2) continue;
      const Filling part = cheapest_filling(rest);
      filling.cost += part.cost + diagonal_cost(rest.front(), rest.back());
      filling.corners.insert(filling.corners.end(), part.corners.begin(), part.corners.end());
    }
    if (filling.cost < best.cost) best = std::move(filling);
  }
  return best;
}

void add(Triangles& triangles, std::span<const Place> corners) {
  for (const Place& place : corners)
    triangles.corners.at(triangles.corner_count++) = slot_at(place);
}

void derive_case(int corners, CaseTables& tables) {
  std::map<Place, Place> next;
  for (int face = 0; face < 6; ++face) {
    for (const Polygon& part : inside_parts(corners, face / 2, face % 2)) {
      for (std::size_t i = 2; i < part.size(); ++i)
        add(tables.caps[face / 2][face % 2][corners], std::array{part[0], part[i - 1], part[i]});
      // The cap runs along the cut from back to front, so the surface runs the other way.
      if (kind_of(slot_at(part.front())) != on_point) next[part.front()] = part.back();
    }
  }
  while (!next.empty()) {
    Polygon loop;
    for (auto link = next.extract(next.begin()); link; link = next.extract(link.mapped()))
      loop.push_back(link.key());
    add(tables.surface[corners], cheapest_filling(loop).corners);
  }
}

}  // namespace

const CaseTables& case_tables() {
  static const CaseTables tables = [] {
    CaseTables made{};
    for (int corners = 0; corners < 256; ++corners) derive_case(corners, made);
    return made;
  }();
  return tables;
}

}  // namespace ochre::solid
