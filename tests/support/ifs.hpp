// Orbits for tests, and a plain sequential chaos game to hold the kernel to.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kernels/ifs/default_window.hpp"
#include "kernels/ifs/orbit.hpp"
#include "kernels/ifs/probabilities.hpp"

namespace ochre {

inline constexpr Window unit_square{0, 1, 0, 1};
inline constexpr Grid fern_grid{{512, 512}, {-5.1, 5.1, -0.1, 10.1}};

inline ifs::Dynamics dynamics_of(const ifs::System& system) {
  return {system, ifs::given_probabilities(system)};
}

inline Grid fitted_grid(const ifs::System& system, Size size) {
  return {size, ifs::default_window(dynamics_of(system), size).value()};
}

inline ifs::System weighted(ifs::System system, std::vector<double> weights) {
  system.weights = std::move(weights);
  return system;
}

inline ifs::Orbit orbit_of(const ifs::System& system, const Grid& grid,
                           std::uint64_t replicate = 0) {
  return {dynamics_of(system), grid, make_stream(1, replicate, "orbit")};
}

/// The pixel of each of an orbit's points: one after another, in the world's own coordinates.
inline std::vector<std::optional<std::size_t>> plain_orbit(const ifs::Orbit& orbit,
                                                           const Grid& grid,
                                                           std::int64_t iterations) {
  std::vector<std::optional<std::size_t>> pixels;
  const auto [size, window] = grid;
  Point point{0.3, 0.2};
  for (std::int64_t position = -50'000; position < iterations; ++position) {
    point = orbit.dynamics.maps()[orbit.dynamics.die().choose(orbit.choices.draw(position))](point);
    if (position < 0) continue;
    pixels.emplace_back();
    if (!window.contains(point)) continue;
    const auto column = static_cast<int>((point.x - window.xmin) / window.width() * size.columns);
    const auto up = static_cast<int>((point.y - window.ymin) / window.height() * size.rows);
    pixels.back() = size.index(size.rows - 1 - up, column);
  }
  return pixels;
}

}  // namespace ochre
