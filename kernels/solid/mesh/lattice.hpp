// The corners of a window's cells, and the places between them that a vertex may take.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/space.hpp"

namespace ochre::solid {

/// A vertex stays at least this share of its edge from both ends.
inline constexpr double vertex_margin = 1.0 / 1024;

class Lattice {
 public:
  /// Throws std::invalid_argument for cells that 64-bit reals cannot resolve or measure.
  Lattice(const Region& window, const Divisions& cells);

  /// Cubic cells about `region`, as small as they can be with at most `most` along each axis.
  static Lattice cubic(const Region& region, const Divisions& most);

  const Region& window() const { return window_; }
  const Divisions& cells() const { return cells_; }
  double spacing(int axis) const { return window_.side(axis) / cells_[axis]; }

  /// Index 0 is on the window's low face, and `cells()[axis]` on its high one.
  double position(int axis, int index) const { return steps_[axis][index].position; }

  /// About `fraction` of the way to the next position, but never on either. So no two vertices
  /// meet, and no triangle is flat. If a cell is at least four 32-bit reals wide, that stays true
  /// when coordinates are rounded to those.
  double between(int axis, int index, double fraction) const {
    const Step& step = steps_[axis][index];
    return std::min(std::max(step.position + fraction * step.length, step.least), step.most);
  }

 private:
  struct Step {
    double position, length, least, most;
  };

  Region window_;
  Divisions cells_;
  std::array<std::vector<Step>, 3> steps_;
};

}  // namespace ochre::solid
