// What the three convergence criteria have in common.
#pragma once

#include <cstdint>
#include <vector>

namespace ochre::analysis {

/// When to stop an orbit.
struct Goal {
  double target;
  std::uint64_t max_iterations;
};

struct Convergence {
  /// When the target was met. If it was not, the limit: the true count is larger.
  std::uint64_t iterations = 0;
  bool converged = false;
  /// The criterion's value along the way, in order of iterations.
  std::vector<double> curve_iterations;
  std::vector<double> curve_values;

  void record(std::uint64_t iteration, double value) {
    curve_iterations.push_back(static_cast<double>(iteration));
    curve_values.push_back(value);
  }
};

struct Checkpoint {
  std::uint64_t iterations;
  bool on_curve;  ///< Curves have a point every 20% or so.
};

/// The fixed ladder 1, 2, 3, ... on which each rung is 1% above the last, rounded up.
const std::vector<Checkpoint>& ladder();

}  // namespace ochre::analysis
