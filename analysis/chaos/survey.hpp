// Follows orbits in blocks of steps, and keeps the blocks that say something true of the system.
//
// An orbit can leave its attractor in two ways. It can escape to infinity. Or rounding can put it
// exactly on an unstable cycle, where it then stays, as the logistic map at r = 4 does on 0. Either
// way its blocks are dropped, from the one before the first sign of it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/dynamics/model.hpp"

namespace ochre::analysis {

struct OrbitBlock {
  double steps;
  dynamics::State growth;  ///< The logarithm of each tangent vector's.
  // Of the first coordinate:
  double mean;
  double scatter;  ///< The sum of squared distances from the mean.
  double least;
  double greatest;
};

enum class Fate : std::uint8_t { lasted, escaped, collapsed };

struct OrbitSurvey {
  std::vector<OrbitBlock> blocks;
  Fate fate = Fate::lasted;
  /// Of the exact cycle that it ended on, stable or not; 0 if none was seen. Only those within a
  /// block, a 32nd of the orbit, can be.
  std::int64_t cycle_length = 0;
  std::int64_t boundary_hits = 0;

  std::int64_t kept_steps() const;
};

/// Follows each orbit for `steps` after its transient. No result depends on the other orbits.
std::vector<OrbitSurvey> survey(const dynamics::Scheme& scheme,
                                std::span<const dynamics::Orbit> orbits, std::int64_t steps);

/// A long run as several orbits, which fill lanes and threads.
struct Split {
  /// With no count given, as many as keep their transients under a tenth of the work.
  Split(std::int64_t total_steps, std::int64_t transient, int count = 0);

  int orbits;
  std::int64_t steps;  ///< Of each, rounded up.
};

}  // namespace ochre::analysis
