// An iterated function system, as its author gave it.
#pragma once

#include <optional>
#include <vector>

#include "kernels/ifs/spatial.hpp"

namespace ochre::ifs {

struct System {
  std::vector<Affine> maps;
  /// Empty if the author gave none. They need not sum to 1.
  std::vector<double> weights{};
  /// For a system in space, the whole maps, of which `maps` has only the plane parts.
  std::vector<Spatial> solids{};
  /// For a Markov system: after map i, the weight of map j is multiplied by transitions[i][j].
  std::vector<std::vector<double>> transitions{};
  /// The part of the plane that the author framed.
  std::optional<Window> frame{};

  bool is_solid() const { return !solids.empty(); }
  Spatial spatial(std::size_t map) const { return is_solid() ? solids[map] : embedded(maps[map]); }
  void add(const Spatial& solid) {
    maps.push_back(solid.plane());
    solids.push_back(solid);
  }
};

}  // namespace ochre::ifs
