// The systems by name, with their usual coefficients and places to start from.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace ochre::dynamics {

/// Coordinates past the system's dimensions are zero.
using State = std::array<double, 3>;

struct System {
  struct Coefficient {
    std::string name;
    double usual;
  };

  std::string name;
  std::string formula;
  std::vector<Coefficient> coefficients;
  /// Two points far apart in the usual attractor's basin, which holds a box of half-width `spread`
  /// around each.
  std::vector<double> start;
  std::vector<double> other_start;
  double spread;
  /// For a flow, a time step that gets the usual exponents right. Zero for a map.
  double time_step = 0;

  int dimensions() const { return static_cast<int>(start.size()); }
  bool is_flow() const { return time_step > 0; }
};

const std::vector<System>& catalog();

/// Throws std::invalid_argument for an unknown name.
const System& system_named(const std::string& name);

}  // namespace ochre::dynamics
