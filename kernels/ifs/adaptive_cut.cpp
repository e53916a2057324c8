#include "kernels/ifs/adaptive_cut.hpp"

#include <algorithm>

namespace ochre::ifs {
namespace {

constexpr std::size_t most_pieces = 4096;

struct Representative {
  Piece piece;
  double count;  ///< Of the pieces that it stands for.
  double side;

  /// In proportion to the points that they will give, were the attractor solid.
  double importance() const { return count * side * side; }
};

/// Systematic resampling, which keeps every total right on average.
void thin(std::vector<Representative>& level, std::size_t size, double offset) {
  double total = 0;
  for (const Representative& one : level) total += one.importance();
  const double share = total / static_cast<double>(size);
  std::erase_if(level, [&](Representative& one) {
    const double chances = one.importance() / share;
    const double picks = std::floor(offset += chances);
    offset -= picks;
    one.count *= picks / chances;
    return picks == 0;
  });
}

}  // namespace

double adaptive_cut_points(const Pieces& pieces) {
  const PixelSystem& system = pieces.system();
  const Stream random = make_stream(0, 0, "adaptive cut");
  double points = 0;
  std::vector<Representative> level;
  const auto add = [&](const Piece& piece, double count) {
    const Window box = pieces.box(piece);
    if (!meets(box, system.window)) return;
    const double side = std::max(box.width(), box.height());
    if (side > 1 + system.speck()) return level.push_back({piece, count, side});
    points += count;
  };
  add({}, 1);
  // With very many maps, fewer pieces keep the cost of a level the same.
  const std::size_t size =
      std::clamp<std::size_t>(16 * most_pieces / system.maps.size(), 16, most_pieces);
  for (std::uint64_t depth = 0; !level.empty(); ++depth) {
    if (level.size() > size) thin(level, size, random.uniform(depth));
    for (const Representative& whole : std::exchange(level, {})) {
      pieces.split(whole.piece, [&](const Piece& part, std::size_t /*map*/,
                                    double /*probability*/) { add(part, whole.count); });
    }
  }
  return std::round(points);
}

}  // namespace ochre::ifs
