#include "kernels/ifs/bounds.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <queue>
#include <unordered_map>

namespace ochre::ifs {
namespace {

constexpr std::size_t max_compositions = 1 << 21;

/// Compositions that each contract, and of which every long composition starts with one. They form
/// a system with the same attractor. Empty if there are none, or too many.
std::vector<Affine> contracting_words(std::span<const Affine> maps) {
  std::vector<Affine> words;
  std::vector<Affine> open{identity};
  for (std::size_t tried = 0; !open.empty(); tried += maps.size()) {
    const Affine prefix = open.back();
    open.pop_back();
    if (tried > max_compositions / 8 || !(norm(prefix) < 1e100)) return {};
    for (const Affine& map : maps) {
      const Affine word = compose(prefix, map);
      (norm(word) < 1 - 1e-9 ? words : open).push_back(word);
    }
  }
  return words;
}

/// The part f_w(attractor), with a bound on direction . x over it.
struct Piece {
  Affine word;
  double upper_bound;

  bool operator<(const Piece& other) const { return upper_bound < other.upper_bound; }
};

/// The direction that, before the map, measures what `direction` does after it.
Point pulled_back(const Affine& map, Point direction) {
  return {map.a * direction.x + map.c * direction.y, map.b * direction.x + map.d * direction.y};
}

/// Along a flat side of the attractor, exponentially many pieces tie for the farthest. They face
/// the same way, so the first to be split, which reaches at least as far, speaks for the others.
class Facings {
 public:
  bool is_new(Point facing) {
    const double scale = length(facing.x, facing.y);
    const auto bits = [&](double value) -> std::uint64_t {
      // The sum drops round-off in a component that should be zero.
      return std::bit_cast<std::uint32_t>(static_cast<float>(value + 2 * scale));
    };
    const auto [entry, added] = seen_.try_emplace(bits(facing.x) << 32 | bits(facing.y), facing);
    return added || length(entry->second.x - facing.x, entry->second.y - facing.y) > 1e-12 * scale;
  }

 private:
  std::unordered_map<std::uint64_t, Point> seen_;
};

Window hull(const Window& p, const Window& q) {
  return {std::min(p.xmin, q.xmin), std::max(p.xmax, q.xmax), std::min(p.ymin, q.ymin),
          std::max(p.ymax, q.ymax)};
}

/// Maps that keep the axes aligned send boxes to boxes, so the bounding box is the limit of a box
/// grown from one point of the attractor.
std::optional<Window> aligned_box(std::span<const Affine> maps) {
  const auto keeps_axes = [](const Affine& map) {
    return (map.b == 0 && map.c == 0) || (map.a == 0 && map.d == 0);
  };
  if (!std::all_of(maps.begin(), maps.end(), keeps_axes)) return std::nullopt;
  const auto [x, y] = fixed_point(maps.front());
  Window box{x, x, y, y};
  for (std::size_t tried = 0; tried < max_compositions; tried += maps.size()) {
    Window grown = box;
    for (const Affine& map : maps) {
      const Point fixed = fixed_point(map);
      grown = hull(hull(grown, image(map, box)), {fixed.x, fixed.x, fixed.y, fixed.y});
    }
    if (grown == box) return box;
    box = grown;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Disc> enclosing_disc(std::span<const Affine> maps) {
  const std::vector<Affine> words = contracting_words(maps);
  if (words.empty()) return std::nullopt;
  Disc disc{{0, 0}, 0};
  for (const Affine& map : maps) {
    const Point fixed = fixed_point(map);
    disc.centre.x += fixed.x / static_cast<double>(maps.size());
    disc.centre.y += fixed.y / static_cast<double>(maps.size());
  }
  // Each word sends the disc into itself once shift + norm * radius <= radius.
  for (const Affine& word : words) {
    const Point moved = word(disc.centre);
    const double shift = length(moved.x - disc.centre.x, moved.y - disc.centre.y);
    disc.radius = std::max(disc.radius, shift / (1 - norm(word)));
  }
  return disc;
}

Reach reach(std::span<const Affine> maps, const Disc& disc, Point direction, double accuracy) {
  const auto make_piece = [&](const Affine& word) {
    const auto [x, y] = pulled_back(word, direction);
    return Piece{word, dot(direction, word(disc.centre)) + length(x, y) * disc.radius};
  };
  const Point member = fixed_point(maps.front());
  double spread = 0;  // A lower bound on the attractor's size; the disc can be far too large.
  for (const Affine& map : maps) {
    const Point other = map(member);
    spread = std::max(spread, length(other.x - member.x, other.y - member.y));
  }
  const double tolerance = accuracy * spread * length(direction.x, direction.y);

  Reach best{dot(direction, member) + tolerance, member};
  std::priority_queue<Piece> open;
  open.push(make_piece(identity));
  Facings facings;
  int splits = 0;
  for (std::size_t tried = 0; !open.empty() && open.top().upper_bound > best.bound;) {
    const Piece piece = open.top();
    if (tried > max_compositions) return {piece.upper_bound, best.contact};
    open.pop();

    // Most searches end before the bookkeeping would pay.
    if (++splits > 100 && !facings.is_new(pulled_back(piece.word, direction))) continue;
    for (const Affine& map : maps) {
      const Piece part = make_piece(compose(piece.word, map));
      const Point point = part.word(member);
      if (const double bound = dot(direction, point) + tolerance; bound > best.bound) {
        best = {bound, point};
      }
      if (part.upper_bound > best.bound) open.push(part);
    }
    tried += maps.size();
  }
  return best;
}

Window bounding_box(std::span<const Affine> maps, const Disc& disc, double accuracy) {
  if (const std::optional<Window> box = aligned_box(maps)) return *box;
  const auto along = [&](double x, double y) { return reach(maps, disc, {x, y}, accuracy).bound; };
  return {-along(-1, 0), along(1, 0), -along(0, -1), along(0, 1)};
}

Window image(const Affine& map, const Window& box) {
  // Each coordinate is monotonic in x and in y, also after rounding, so corners give the extremes.
  const auto corner = [&](double along_x, double along_y) {
    return map({along_x < 0 ? box.xmin : box.xmax, along_y < 0 ? box.ymin : box.ymax});
  };
  return {corner(-map.a, -map.b).x, corner(map.a, map.b).x, corner(-map.c, -map.d).y,
          corner(map.c, map.d).y};
}

}  // namespace ochre::ifs
