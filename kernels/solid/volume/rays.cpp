#include "kernels/solid/volume/rays.hpp"

#include <algorithm>

#include "kernels/field/graph.hpp"
#include "kernels/field/lowering.hpp"
#include "kernels/solid/volume/chords.hpp"
#include "kernels/solid/volume/quadrics.hpp"

namespace ochre::solid {
namespace {

/// For a short tape of quadrics, cutting rays into pieces costs more than pruning saves.
constexpr std::size_t longest_for_columns = 200;

/// Cells have 256 rays or more, and cut a ray 32 times at most, so time is linear in the rays.
Walk walk_for(const SobolNet& net, bool has_columns) {
  const int across = std::clamp(net.digits() - 4, 0, 10);
  return {.depth = has_columns ? across : across + across / 2,
          .axes = has_columns ? 2 : 3,
          .measure_cost = static_cast<double>(net.samples() >> across) * 4};
}

RayVolumes along_z(const field::Formula& formula, const Region& window, std::uint64_t samples,
                   Stream stream) {
  const std::optional<field::Formula> quadrics = as_quadrics(formula);
  const field::Formula lowered = field::lower(quadrics ? *quadrics : formula, field::Goal::sign);
  const SobolNet net(2, samples, stream.branch(0));
  const double length = window.side(2);
  // Over n rays, crossings that are each off by 1 / sqrt(n) add up to less than one ray's weight.
  const double crossing = length / std::max(256.0, std::sqrt(static_cast<double>(net.samples())));

  Walk walk = walk_for(net, quadrics && lowered.nodes.size() <= longest_for_columns);
  walk.measure = [&](const Cell& cell, field::Tape tape, Tally& shares) {
    const field::Interval<double> z = cell.box(window)[2];
    Tally lengths{};
    std::uint64_t blocks = 0;
    net.for_blocks(window, cell, [&](const PointBlock& block, int rows) {
      if (quadrics) return add_exact_chords(tape, {block, rows, z}, lengths);
      const Stream own = cell.own(stream.branch(1)).branch(blocks++);
      add_searched_chords(tape, {block, rows, z},
                          {.crossing = crossing,
                           .feature = length * 0x1p-40,
                           .most_pieces = 256 / length,
                           .stream = own},
                          lengths);
    });
    for (int lane = 0; lane < field::lanes; ++lane) shares[lane] += lengths[lane] / length;
  };
  return {repeats_of(walk_cells(lowered.nodes, window, walk), window, net), quadrics.has_value()};
}

}  // namespace

RayVolumes ray_volumes(const field::Formula& formula, const Region& window, std::uint64_t samples,
                       int axis, Stream stream) {
  if (axis == 2) return along_z(formula, window, samples, stream);
  Region turned = window;
  std::swap(turned.low[axis], turned.low[2]);
  std::swap(turned.high[axis], turned.high[2]);
  std::array coordinates = field::Graph::coordinates;
  std::swap(coordinates[axis], coordinates[2]);
  field::Graph graph;
  return along_z(graph.formula(graph.include(formula, coordinates)), turned, samples, stream);
}

}  // namespace ochre::solid
