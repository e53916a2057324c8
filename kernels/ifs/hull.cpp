#include "kernels/ifs/hull.hpp"

#include <algorithm>
#include <queue>

namespace ochre::ifs {
namespace {

constexpr int max_slanted_sides = 16;

/// Two points of the attractor, anticlockwise neighbours among those found on its convex hull.
struct Chord {
  Point from;
  Point to;

  double span() const { return length(to.x - from.x, to.y - from.y); }
  Point normal() const { return {(to.y - from.y) / span(), (from.x - to.x) / span()}; }
  bool operator<(const Chord& other) const { return span() < other.span(); }
};

/// The part of a convex polygon where normal . x <= offset.
std::vector<Point> clipped(const std::vector<Point>& polygon, Point normal, double offset) {
  std::vector<Point> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point p = polygon[i];
    const Point q = polygon[(i + 1) % polygon.size()];
    const double p_beyond = dot(normal, p) - offset;
    const double q_beyond = dot(normal, q) - offset;
    if (p_beyond <= 0) kept.push_back(p);
    if ((p_beyond <= 0) != (q_beyond <= 0)) {
      const double t = p_beyond / (p_beyond - q_beyond);
      kept.push_back({p.x + t * (q.x - p.x), p.y + t * (q.y - p.y)});
    }
  }
  return kept;
}

}  // namespace

Hull::Hull(const Outline& inner, const PixelSystem& system) {
  const Window& box = inner.box;
  const auto farthest = [&](Point normal) {
    return std::ranges::max(inner.corners, {}, [&](Point corner) { return dot(normal, corner); });
  };
  std::vector<Point> polygon{
      {box.xmin, box.ymin}, {box.xmax, box.ymin}, {box.xmax, box.ymax}, {box.xmin, box.ymax}};
  std::vector<Point> normals{{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

  // Pushing out the longest chord, again and again, finds straight sides exactly.
  std::vector<Point> contacts;
  contacts.reserve(normals.size());
  for (const Point normal : normals) contacts.push_back(farthest(normal));
  std::priority_queue<Chord> chords;
  for (std::size_t i = 0; i < 4; ++i) chords.push({contacts[i], contacts[(i + 1) % 4]});
  const double negligible = 1e-4 * (box.width() + box.height()) + 1e-9 * length(box.xmin, box.ymin);
  for (int side = 0; side < max_slanted_sides && !chords.empty(); ++side) {
    const Chord chord = chords.top();
    if (chord.span() <= negligible) break;
    chords.pop();
    const Point normal = chord.normal();
    const Point contact = farthest(normal);
    polygon = clipped(polygon, normal, dot(normal, contact) + inner.slack);
    normals.push_back(normal);
    if (dot(normal, contact) > dot(normal, chord.from) + negligible) {
      chords.push({chord.from, contact});
      chords.push({contact, chord.to});
    }
  }

  for (const Point vertex : polygon) vertices_.push_back(system.from_world(vertex));
  for (const Point normal : normals) {
    Side side{{normal.x, normal.y * system.aspect}, -HUGE_VAL};
    for (const Point vertex : vertices_)
      side.offset = std::max(side.offset, dot(side.normal, vertex));
    sides_.push_back(side);
  }
}

Window Hull::box(const Affine& map) const {
  Window box{HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL};
  for (const Point vertex : vertices_) {
    const auto [x, y] = map(vertex);
    box = {std::min(box.xmin, x), std::max(box.xmax, x), std::min(box.ymin, y),
           std::max(box.ymax, y)};
  }
  return box;
}

bool Hull::side_excludes(const Affine& map, const Window& block) const {
  // Normals go forward by the cofactor matrix, which is det times the inverse transpose.
  const double det = determinant(map);
  const double sign = det < 0 ? -1 : 1;
  const Point centre{(block.xmin + block.xmax) / 2 - map.e, (block.ymin + block.ymax) / 2 - map.f};
  // A singular map turns one normal into pure round-off, which must not decide anything.
  const double scale = std::abs(map.a) + std::abs(map.b) + std::abs(map.c) + std::abs(map.d);
  const double span = std::abs(centre.x) + std::abs(centre.y) + block.width() + block.height();
  return std::any_of(sides_.begin(), sides_.end(), [&](const Side& side) {
    const Point normal{sign * (map.d * side.normal.x - map.c * side.normal.y),
                       sign * (map.a * side.normal.y - map.b * side.normal.x)};
    const double nearest =
        dot(normal, centre) -
        (std::abs(normal.x) * block.width() + std::abs(normal.y) * block.height()) / 2;
    return nearest - sign * det * side.offset >
           1e-14 * scale * (span + scale * std::abs(side.offset));
  });
}

}  // namespace ochre::ifs
