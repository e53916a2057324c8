// A noisy system, and the orbits that follow it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "kernels/dynamics/catalog.hpp"
#include "kernels/dynamics/equations.hpp"
#include "kernels/ifs/dynamics.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::dynamics {

/// What becomes of a logistic state that noise takes out of [0, 1]. Other systems have no boundary.
enum class Boundary : std::uint8_t {
  reflect,  ///< It is folded back, which neither stretches nor shrinks distances.
  clamp,    ///< It stops at the edge, so that neighbouring orbits merge.
  escape,   ///< It goes on, and soon diverges.
};

struct Noise {
  bool is_uniform = false;
  /// The coefficient that it is added to. Otherwise each coordinate gets its own.
  std::optional<int> coefficient{};
  /// Between one step's noise and the next's.
  double correlation = 0;
  /// Coefficients, and the result of each operation on the state, are rounded to this many.
  int bits = 53;

  bool operator==(const Noise&) const = default;
};

/// What orbits must have in common to share vector lanes.
struct Scheme {
  const System* system;
  Noise noise{};
  Boundary boundary = Boundary::reflect;
  /// 1 for a map.
  double time_step = 1;
  /// Steps that bring an orbit to its attractor before anything is measured.
  std::int64_t transient = 1000;
  std::shared_ptr<const ifs::Dynamics> ifs{};

  bool operator==(const Scheme&) const = default;
};

struct Orbit {
  Coefficients coefficients;
  /// The standard deviation of a map's noise. A flow's gives the variance sigma² in a unit of time.
  double sigma;
  State start;
  Stream noise;
  Stream choices;  ///< Of an IFS's maps.
};

struct Model {
  /// With the usual coefficients, start and time step, and no noise.
  explicit Model(const System& system);

  /// Each starts at a uniform point within `spread` of `start` in every coordinate.
  std::vector<Orbit> orbits(int count, Stream stream) const;

  Scheme scheme;
  Coefficients coefficients{};
  double sigma = 0;
  std::vector<double> start;
  double spread;
};

}  // namespace ochre::dynamics
