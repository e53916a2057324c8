#include "kernels/cracks/network.hpp"

#include <numeric>

#include "kernels/cracks/resampling.hpp"
#include "kernels/cracks/voronoi.hpp"
#include "kernels/lane_math.hpp"
#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::cracks {
namespace {

// At full strength. A path averages its noise, and so needs more to look as crooked.
constexpr double pointwise_log_slowness = 0.8;
constexpr double path_log_slowness = 0.6;
constexpr double pointwise_fence_in_cells = 5;
constexpr double path_fence = 40;

/// In RMS. It bounds the time that a flood takes.
constexpr float greatest_detail = 2.5;

Surface slowness_from(const Surface& noise, double spacing, double log_slowness) {
  const Size size = noise.size;
  const auto cells = [&](int side) { return std::max(static_cast<int>(side / spacing), 1); };
  Surface field = resampled(resampled(noise, {cells(size.columns), cells(size.rows)}, Edges::wrap),
                            size, Edges::wrap);
  std::vector<double> squares(size.rows);
  in_parallel(size.rows, size.columns, [&](int first, int end) {
    for (int row = first; row < end; ++row) {
      squares[row] = vectorized([size, heights = &noise(row, 0), means = &field(row, 0)] {
        return lane_sum(size.columns, [=](std::ptrdiff_t i) {
          return (heights[i] - means[i]) * (heights[i] - means[i]);
        });
      });
    }
  });
  const double rms = std::sqrt(std::accumulate(squares.begin(), squares.end(), 0.0) /
                               static_cast<double>(size.pixels()));
  const auto scale = static_cast<float>(rms > 0 ? log_slowness / rms : 0);
  const auto limit = static_cast<float>(log_slowness) * greatest_detail;
  in_parallel(size.rows, size.columns, [&](int first, int end) {
    vectorized([=, heights = &noise(first, 0), values = &field(first, 0)] {
      for (std::size_t i = 0; i < size.index(end - first, 0); ++i) {
        const float exponent = scale * (heights[i] - values[i]);
        values[i] = lane::exp(std::min(std::max(exponent, -limit), limit));
      }
    });
  });
  return field;
}

/// The pixel within half a cell where distance + fence is least.
Point foot_of_fence(Point seed, const Surface& guide, double fence, double spacing) {
  const auto column = static_cast<int>(seed.x);
  const auto row = static_cast<int>(seed.y);
  double least = fence * guide(row, column);
  const auto reach = static_cast<int>(std::min(least, spacing / 2));
  for (int down = -reach; down <= reach; ++down) {
    const int y = wrapped(row + down, guide.size.rows);
    for (int across = -reach; across <= reach; ++across) {
      const int x = wrapped(column + across, guide.size.columns);
      const double cost = fence * guide(y, x) + std::sqrt(across * across + down * down);
      if (cost >= least) continue;
      least = cost;
      seed = {x + 0.5, y + 0.5};
    }
  }
  return seed;
}

void move_off_fences(Seeds& seeds, const Influence& guide) {
  const double fence = pointwise_fence_in_cells * guide.strength * seeds.spacing;
  Seeds moved = seeds;
  const auto count = static_cast<int>(seeds.points.size());
  in_parallel(count, seeds.size.pixels() / count, [&](int first, int end) {
    for (int i = first; i < end; ++i)
      moved.points[i] = foot_of_fence(seeds.points[i], guide.heights, fence, seeds.spacing);
  });
  std::vector<bool> taken(seeds.size.pixels());
  for (int i = 0; i < count; ++i) taken[seeds.pixel(i)] = true;
  for (int i = 0; i < count; ++i) {
    if (taken[moved.pixel(i)]) continue;
    taken[moved.pixel(i)] = true;
    seeds.points[i] = moved.points[i];
  }
}

/// A parent that got no seed stays whole, around its own.
void fill_empty_parents(Seeds& seeds, const Level& parents) {
  std::vector<bool> has_seed(parents.seeds.points.size());
  for (std::size_t i = 0; i < seeds.points.size(); ++i)
    has_seed[parents.labels.values[seeds.pixel(i)]] = true;
  for (std::size_t i = 0; i < has_seed.size(); ++i) {
    if (!has_seed[i]) seeds.points.push_back(parents.seeds.points[i]);
  }
}

Level grown(Seeds seeds, const Fracture& fracture, const Level* parents) {
  const auto& [scatter, scales, method, noise, guide] = fracture;
  if (guide && !seeds.are_rows) move_off_fences(seeds, *guide);
  if (parents != nullptr) fill_empty_parents(seeds, *parents);
  const Labels* const walls = parents == nullptr ? nullptr : &parents->labels;
  if (fracture.is_straight()) return {seeds, voronoi(seeds, walls)};

  const bool is_path = method == Method::path;
  const Surface slowness =
      noise
          ? slowness_from(noise->heights, seeds.spacing,
                          noise->strength * (is_path ? path_log_slowness : pointwise_log_slowness))
          : Surface(seeds.size, 1);
  Ground ground{slowness};
  if (guide) {
    ground.guide = &guide->heights;
    ground.fence_height = static_cast<float>(
        guide->strength * (is_path ? path_fence : pointwise_fence_in_cells * seeds.spacing));
  }
  return {seeds, flood(seeds, ground, method, walls)};
}

}  // namespace

Network crack(const Fracture& fracture) {
  Network network;
  if (fracture.scatter.distribution == Distribution::rectangular) {
    // Long cracks open first, and short ones then cross each band.
    const Seeds bricks = scattered(fracture.scatter);
    const Level bands = grown(rows_of(bricks), fracture, nullptr);
    network.push_back(grown(bricks, fracture, &bands));
    return network;
  }
  for (int level = fracture.scales - 1; level >= 0; --level) {
    Scatter scatter = fracture.scatter;
    scatter.spacing *= 1 << level;
    network.push_back(
        grown(scattered(scatter), fracture, network.empty() ? nullptr : &network.back()));
  }
  return network;
}

}  // namespace ochre::cracks
