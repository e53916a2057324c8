#include "analysis/chaos/drift.hpp"

#include <numbers>

#include "analysis/chaos/survey.hpp"
#include "kernels/dynamics/swarm.hpp"
#include "kernels/portable_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

using namespace dynamics;

void count_hits(std::span<const States> track, const Grid& grid, Raster<std::uint64_t>& hits) {
  const auto [size, window] = grid;
  const Point density{size.columns / window.width(), size.rows / window.height()};
  for (const States& states : track) {
    for (int lane = 0; lane < lanes; ++lane) {
      const double across = (states[0][lane] - window.xmin) * density.x;
      const double up = (states[1][lane] - window.ymin) * density.y;
      if (across >= 0 && across < size.columns && up >= 0 && up < size.rows)
        ++hits(size.rows - 1 - static_cast<int>(up), static_cast<int>(across));
    }
  }
}

}  // namespace

Drift drift(const Model& model, std::int64_t steps, const std::optional<Grid>& grid,
            Stream stream) {
  Model noiseless = model;
  noiseless.sigma = 0;
  noiseless.scheme.noise = {};
  Swarm clean(noiseless.scheme, noiseless.orbits(lanes, stream.branch(0)));
  clean.settle();
  const States on_attractor = clean.states;
  clean = Swarm(noiseless.scheme, noiseless.orbits(lanes, stream.branch(1)));
  Swarm noisy(model.scheme, model.orbits(lanes, stream.branch(1)));
  for (Swarm* swarm : {&clean, &noisy}) {
    swarm->states = on_attractor;
    swarm->settle();
  }

  Drift found{0, 0};
  if (grid) found.noisy_hits = found.noiseless_hits = Raster<std::uint64_t>(grid->size);
  const Split each(steps, 0, lanes);
  Lanes<> signals{};
  Lanes<> errors{};
  clean.follow(each.steps, [&](std::span<const States> track) {
    const std::span<const States> other = noisy.advance(static_cast<int>(track.size()));
    vectorized([&, dimensions = model.scheme.system->dimensions()] {
      for (std::size_t step = 0; step < track.size(); ++step) {
        for (int i = 0; i < dimensions; ++i) {
          for (int lane = 0; lane < lanes; ++lane) {
            const double x = track[step][i][lane];
            signals[lane] += x * x;
            errors[lane] += (other[step][i][lane] - x) * (other[step][i][lane] - x);
          }
        }
      }
    });
    if (!grid) return;
    count_hits(track, *grid, found.noiseless_hits);
    count_hits(other, *grid, found.noisy_hits);
  });

  // Steps more, to show an escape that had begun.
  noisy.advance(stride);
  clean.advance(stride);
  for (int lane = 0; lane < lanes; ++lane) {
    if (clean.has_escaped(lane) || noisy.has_escaped(lane)) {
      ++found.lost;
      continue;
    }
    found.signal += signals[lane];
    found.error += errors[lane];
    found.points += each.steps;
  }
  found.signal /= static_cast<double>(found.points);
  found.error /= static_cast<double>(found.points);
  return found;
}

double Drift::signal_to_noise() const {
  if (!(error > 0 && signal > 1e-30 * error)) return NAN;
  return 10 * std::numbers::log10e * (portable::log(signal) - portable::log(error));
}

double Drift::picture_distance() const {
  double moved = 0;
  double outside = 0;
  for (std::size_t i = 0; i < noisy_hits.values.size(); ++i) {
    const double gain =
        static_cast<double>(noisy_hits.values[i]) - static_cast<double>(noiseless_hits.values[i]);
    moved += std::abs(gain);
    outside -= gain;
  }
  return (moved + std::abs(outside)) / 2 / static_cast<double>(points);
}

double Drift::strays(const Raster<std::uint8_t>& attractor) const {
  std::uint64_t on_it = 0;
  for (std::size_t i = 0; i < attractor.values.size(); ++i)
    on_it += attractor.values[i] * noisy_hits.values[i];
  return 1 - static_cast<double>(on_it) / static_cast<double>(points);
}

}  // namespace ochre::analysis
