#include "analysis/cracks/measures.hpp"

#include <numeric>
#include <tuple>

#include "kernels/cracks/carving.hpp"
#include "kernels/cracks/retouching.hpp"

namespace ochre::analysis {
namespace {

using cracks::Seeds;

/// Two cells, and the offset between their seeds: on a small torus they may meet twice.
using Side = std::tuple<std::uint32_t, std::uint32_t, double, double>;

Side side_between(const Seeds& seeds, std::uint32_t one, std::uint32_t other, Point place) {
  if (one > other) std::swap(one, other);
  const Point from = seeds.offset(place, one);
  const Point to = seeds.offset(place, other);
  return {one, other, to.x - from.x, to.y - from.y};
}

/// Delaunay's rule: the first and third meet unless the fourth is in the circle through the rest.
Side hidden_side(const Seeds& seeds, const Junction& junction) {
  const auto& cells = junction.cells;
  const Point origin = seeds.offset(junction.place, cells[3]);
  const auto from_fourth = [&](int corner) {
    const Point offset = seeds.offset(junction.place, cells[corner % 3]);
    return Point{offset.x - origin.x, offset.y - origin.y};
  };
  double inside = 0;
  for (int corner = 0; corner < 3; ++corner) {
    const Point a = from_fourth(corner);
    const Point b = from_fourth(corner + 1);
    const Point c = from_fourth(corner + 2);
    inside += (a.x * a.x + a.y * a.y) * (b.x * c.y - b.y * c.x);
  }
  const int first = inside > 0 ? 1 : 0;
  return side_between(seeds, cells[first], cells[first + 2], junction.place);
}

std::vector<double> count_sides(const Seeds& seeds, const CrackGraph& graph, bool is_convex) {
  std::vector<Side> sides;
  sides.reserve(graph.arcs.size());
  for (const Arc& arc : graph.arcs)
    sides.push_back(side_between(seeds, arc.cells[0], arc.cells[1], arc.start));
  for (const Junction& junction : graph.junctions) {
    const auto& cells = junction.cells;
    if (junction.arms.size() == 4 && cells[0] != cells[2] && cells[1] != cells[3])
      sides.push_back(hidden_side(seeds, junction));
  }
  if (is_convex) {
    std::ranges::sort(sides);
    sides.erase(std::unique(sides.begin(), sides.end()), sides.end());
  }
  std::vector<double> counts(seeds.points.size());
  for (const Side& side : sides) {
    ++counts[std::get<0>(side)];
    ++counts[std::get<1>(side)];
  }
  return counts;
}

std::vector<double> relative_areas(const cracks::Level& level) {
  std::vector<double> areas(level.seeds.points.size());
  const auto& labels = level.labels.values;
  for (auto run = labels.begin(); run != labels.end();) {
    const auto end = std::find_if(run, labels.end(), [&](auto label) { return label != *run; });
    areas[*run] += static_cast<double>(end - run);
    run = end;
  }
  const double mean = spread_of(areas).mean;
  for (double& area : areas) area /= mean;
  return areas;
}

std::vector<double> junction_angles(const CrackGraph& graph) {
  std::vector<double> angles;
  for (const Junction& junction : graph.junctions) {
    std::vector<double> arms = junction.arms;
    if (arms.size() != 3 || std::isnan(arms[0] + arms[1] + arms[2])) continue;
    std::ranges::sort(arms);
    angles.insert(angles.end(), {arms[1] - arms[0], arms[2] - arms[1], 360 + arms[0] - arms[2]});
  }
  return angles;
}

}  // namespace

NetworkMeasures measure_network(const cracks::Level& level, bool is_convex) {
  const int arm_length = std::max(static_cast<int>(level.seeds.spacing / 2), 4 * shortest_arm);
  const CrackGraph graph = trace_cracks(level.labels, arm_length);
  NetworkMeasures found{relative_areas(level), count_sides(level.seeds, graph, is_convex),
                        junction_angles(graph)};
  double open_length = 0;
  double chords = 0;
  for (const Arc& arc : graph.arcs) {
    found.length += arc.length;
    if (std::isnan(arc.chord)) continue;
    open_length += arc.length;
    chords += arc.chord;
  }
  found.tortuosity = chords > 0 ? open_length / chords : NAN;
  return found;
}

GuideMeasures measure_guide(const cracks::Level& level, const cracks::Surface& guide) {
  const auto [low, high] = std::ranges::minmax(guide.values);
  const auto count_above = [](const cracks::Surface& field, float height) {
    return static_cast<double>(
        std::ranges::count_if(field.values, [=](float value) { return value > height; }));
  };
  cracks::Surface crests = guide;
  cracks::retouch(crests, {cracks::Retouch::Kind::crest, 0.5});
  const double crest_pixels = count_above(crests, low);
  if (crest_pixels == 0) return {NAN, NAN};

  const double thickness = count_above(guide, (low + high) / 2) / crest_pixels;
  const double width = std::min(thickness + 2, std::max(level.seeds.spacing / 2, 2.0));
  cracks::Surface far(guide.size, 1);
  cracks::cut(far, level, {width, width});
  double followed = 0;
  for (std::size_t i = 0; i < far.values.size(); ++i)
    followed += crests.values[i] > low && far.values[i] == 0;
  return {followed / crest_pixels,
          1 - count_above(far, 0) / static_cast<double>(guide.size.pixels())};
}

std::vector<double> shares_in_bins(std::span<const double> values, double low, double width,
                                   int bins) {
  std::vector<double> shares(values.empty() ? 0 : bins);
  for (const double value : values) {
    const double bin = (value - low) / width;
    if (bin >= 0 && bin < bins) ++shares[static_cast<std::size_t>(bin)];
  }
  for (double& share : shares) share /= static_cast<double>(values.size());
  return shares;
}

Spread spread_of(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, squares / count};
}

}  // namespace ochre::analysis
