#include "analysis/cracks/measures.hpp"

#include <complex>
#include <numbers>
#include <numeric>
#include <tuple>

#include "kernels/cracks/carving.hpp"
#include "kernels/cracks/retouching.hpp"

namespace ochre::analysis {
namespace {

using cracks::Seeds;

constexpr double farthest_near = 32;

/// Two cells, and the offset between their seeds: on a small torus they may meet twice.
using Side = std::tuple<std::uint32_t, std::uint32_t, double, double>;

Side side_between(const Seeds& seeds, std::uint32_t one, std::uint32_t other, Point place) {
  if (one > other) std::swap(one, other);
  const Point from = seeds.offset(place, one);
  const Point to = seeds.offset(place, other);
  return {one, other, to.x - from.x, to.y - from.y};
}

/// Which cell meets the one opposite. By Delaunay's rule it is the first, unless the fourth seed is
/// in the circle through the rest.
int hidden_pair(const Seeds& seeds, const Junction& junction) {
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
  return inside > 0 ? 1 : 0;
}

bool has_four_cells(const Junction& junction) {
  const auto& cells = junction.cells;
  return junction.arms.size() == 4 && cells[0] != cells[2] && cells[1] != cells[3];
}

std::vector<double> count_sides(const Seeds& seeds, const CrackGraph& graph, bool is_convex) {
  std::vector<Side> sides;
  sides.reserve(graph.arcs.size());
  for (const Arc& arc : graph.arcs)
    sides.push_back(side_between(seeds, arc.cells[0], arc.cells[1], arc.start));
  for (const Junction& junction : graph.junctions) {
    if (!has_four_cells(junction)) continue;
    const int first = hidden_pair(seeds, junction);
    sides.push_back(
        side_between(seeds, junction.cells[first], junction.cells[first + 2], junction.place));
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

/// The supplements of the angles in each triangle of seeds whose cells meet.
std::vector<double> voronoi_angles(const Seeds& seeds, const CrackGraph& graph) {
  std::vector<std::array<Side, 2>> triangles;
  for (const Junction& junction : graph.junctions) {
    const auto add = [&](std::vector<std::uint32_t> cells) {
      std::ranges::sort(cells);
      cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
      if (cells.size() != 3) return;
      triangles.push_back({side_between(seeds, cells[0], cells[1], junction.place),
                           side_between(seeds, cells[0], cells[2], junction.place)});
    };
    const auto& cells = junction.cells;
    add({cells.begin(), cells.end()});
    if (!has_four_cells(junction)) continue;
    const int first = hidden_pair(seeds, junction);
    for (const int third : {1 - first, 3 - first})
      add({cells[first], cells[first + 2], cells[third]});
  }
  std::ranges::sort(triangles);
  triangles.erase(std::unique(triangles.begin(), triangles.end()), triangles.end());

  std::vector<double> angles;
  for (const auto& [one, other] : triangles) {
    const std::complex b(std::get<2>(one), std::get<3>(one));
    const std::complex c(std::get<2>(other), std::get<3>(other));
    for (const auto turn : {-b * std::conj(c), b * std::conj(c - b), c * std::conj(b - c)})
      angles.push_back(std::abs(std::arg(turn)) * 180 / std::numbers::pi);
  }
  return angles;
}

}  // namespace

Geometry geometry_of(const cracks::Fracture& fracture) {
  if (!fracture.is_straight()) return Geometry::any;
  const bool is_nested =
      fracture.scales > 1 || fracture.scatter.distribution == cracks::Distribution::rectangular;
  return is_nested ? Geometry::convex : Geometry::voronoi;
}

NetworkMeasures measure_network(const cracks::Level& level, Geometry geometry) {
  const int arm_length = std::max(static_cast<int>(level.seeds.spacing / 2), 4 * shortest_arm);
  const CrackGraph graph = trace_cracks(level.labels, arm_length);
  NetworkMeasures found{
      relative_areas(level), count_sides(level.seeds, graph, geometry != Geometry::any),
      geometry == Geometry::voronoi ? voronoi_angles(level.seeds, graph) : junction_angles(graph)};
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
  const double width = std::min(thickness + 2, 2 * farthest_near);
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
