#include "kernels/solid/volume/points.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "kernels/field/evaluator.hpp"
#include "kernels/field/lowering.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

using field::for_lanes;
using field::lanes;

/// With fewer points, a cell would cost more to prune than to evaluate.
constexpr int cell_points = lanes * PointBlock::most_rows;

int depth_for(std::uint64_t samples) {
  return static_cast<int>(std::bit_width((samples - 1) / cell_points));
}

/// A draw, with the last step of SplitMix64, which its low bits need.
std::uint64_t random_bits(Stream stream, std::uint64_t position) {
  const std::uint64_t draw = stream.draw(position);
  return draw ^ draw >> 31;
}

std::uint64_t count_heads(std::uint64_t tosses, Stream stream) {
  return vectorized([=] {
    const std::uint64_t words = tosses / 64;
    std::uint64_t heads =
        std::popcount(random_bits(stream, words) & ((std::uint64_t{1} << tosses % 64) - 1));
    for (std::uint64_t word = 0; word < words; ++word)
      heads += std::popcount(random_bits(stream, word));
    return heads;
  });
}

/// One draw places a point, on a lattice with 2^21 sites along each side of the box.
void scatter(const field::Box<double>& box, Stream stream, int rows, PointBlock& block) {
  vectorized([=, &block] {
    for (int row = 0; row < rows; ++row) {
      for_lanes([&](int lane) {
        const std::uint64_t bits = random_bits(stream, row * lanes + lane);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) {
          const auto site = static_cast<int>(bits >> 21 * axis & 0x1fffff);
          block.along[axis][row][lane] =
              box[axis].lo + (box[axis].hi - box[axis].lo) * 0x1p-21 * (site + 0.5);
        }
      });
    }
  });
}

field::Evaluator<double>& evaluator_of(field::Tape tape) {
  thread_local field::Evaluator<double> evaluator;
  evaluator.load(tape);
  return evaluator;
}

/// Among the first `count` values.
void count_inside(const field::Rows<double>& values, int count, Tally& hits) {
  hits = vectorized([=] {
    Tally sums = hits;
    for (int row = 0; row < count / lanes; ++row)
      for_lanes([&](int lane) { sums[lane] += values[row][lane] < 0 ? 1.0 : 0.0; });
    return sums;
  });
  for (int lane = 0; lane < count % lanes; ++lane) hits[lane] += values[count / lanes][lane] < 0;
}

}  // namespace

std::uint64_t random_hits(const field::Formula& formula, const Region& window,
                          std::uint64_t samples, Stream stream) {
  const auto measure = [&](const Cell& cell, field::Tape tape, Tally& hits) {
    field::Evaluator<double>& evaluator = evaluator_of(tape);
    PointBlock block;
    for (std::uint64_t done = 0; done < cell.points; done += cell_points) {
      const auto count = static_cast<int>(std::min<std::uint64_t>(cell.points - done, cell_points));
      const int rows = (count + lanes - 1) / lanes;
      scatter(cell.box(window), cell.own(stream).branch(done), rows, block);
      count_inside(evaluator.run(block.coordinates(), rows), count, hits);
    }
  };
  // Each point tosses a coin at each halving, so the points are independent and not stratified.
  const auto lower_points = [&](const Cell& cell) {
    return count_heads(cell.points, cell.own(stream));
  };
  const Findings found = walk_cells(field::lower(formula, field::Goal::sign).nodes, window,
                                    {.depth = depth_for(samples),
                                     .measure = measure,
                                     .measure_cost = cell_points,
                                     .points = samples,
                                     .lower_points = lower_points});
  const double hits = std::accumulate(found.measured.begin(), found.measured.end(), 0.0);
  return found.inside_points + static_cast<std::uint64_t>(hits);
}

Repeats sobol_volumes(const field::Formula& formula, const Region& window, std::uint64_t samples,
                      Stream stream) {
  const SobolNet net(3, samples, stream);
  const auto measure = [&](const Cell& cell, field::Tape tape, Tally& hits) {
    field::Evaluator<double>& evaluator = evaluator_of(tape);
    net.for_blocks(window, cell, [&](const PointBlock& block, int rows) {
      count_inside(evaluator.run(block.coordinates(), rows), rows * lanes, hits);
    });
  };
  const Walk walk{.depth = depth_for(samples), .measure = measure, .measure_cost = cell_points};
  return repeats_of(walk_cells(field::lower(formula, field::Goal::sign).nodes, window, walk),
                    window, net);
}

}  // namespace ochre::solid
