#include "kernels/ifs/catalog.hpp"

#include <numbers>
#include <stdexcept>
#include <utility>

#include "kernels/ifs/similarity.hpp"

namespace ochre::ifs {
namespace {

System equally_likely(std::vector<Affine> maps) {
  std::vector<double> weights(maps.size(), 1);
  return {std::move(maps), std::move(weights)};
}

/// The unit square cut into columns and rows, with a map onto each chosen (column, row) cell.
System tiling(double columns, double rows, const std::vector<Point>& cells) {
  std::vector<Affine> maps;
  maps.reserve(cells.size());
  for (const Point& cell : cells) {
    maps.push_back({1 / columns, 0, 0, 1 / rows, cell.x / columns, cell.y / rows});
  }
  return equally_likely(std::move(maps));
}

}  // namespace

const std::vector<NamedSystem>& catalog() {
  constexpr double third = 1.0 / 3;
  constexpr double root_half = std::numbers::sqrt2 / 2;
  static const std::vector<NamedSystem> systems{
      {"fern",
       {{{0, 0, 0, 0.16, 0, 0},
         {0.85, 0.04, -0.04, 0.85, 0, 1.6},
         {0.2, -0.26, 0.23, 0.22, 0, 1.6},
         {-0.15, 0.28, 0.26, 0.24, 0, 0.44}},
        {0.01, 0.85, 0.07, 0.07}}},
      {"gasket", tiling(2, 2, {{0, 0}, {1, 0}, {0, 1}})},
      {"carpet", tiling(3, 3, {{0, 0}, {1, 0}, {2, 0}, {0, 1}, {2, 1}, {0, 2}, {1, 2}, {2, 2}})},
      {"mcmullen", tiling(2, 4, {{0, 0}, {0, 2}, {1, 1}})},
      {"vicsek", tiling(3, 3, {{1, 0}, {0, 1}, {1, 1}, {2, 1}, {1, 2}})},
      {"dust", tiling(3, 3, {{0, 0}, {2, 0}, {0, 2}, {2, 2}})},
      {"square", tiling(2, 2, {{0, 0}, {1, 0}, {0, 1}, {1, 1}})},
      {"koch", equally_likely({similarity(third, 0, {0, 0}), similarity(third, 60, {third, 0}),
                               similarity(third, -60, {0.5, std::numbers::sqrt3 / 6}),
                               similarity(third, 0, {2 * third, 0})})},
      {"dragon", equally_likely({{0.5, -0.5, 0.5, 0.5, 0, 0}, {-0.5, -0.5, 0.5, -0.5, 1, 0}})},
      {"levy", equally_likely({{0.5, -0.5, 0.5, 0.5, 0, 0}, {0.5, 0.5, -0.5, 0.5, 0.5, 0.5}})},
      {"tree",
       {{{0, 0, 0, 0.5, 0, 0},
         similarity(0.84 * root_half, 45, {0, 0.2}),
         similarity(0.84 * root_half, -45, {0, 0.2}),
         similarity(0.1, 0, {0, 0.2})},
        {0.05, 0.4, 0.4, 0.15}}},
  };
  return systems;
}

const System& built_in(const std::string& name) {
  for (const NamedSystem& entry : catalog()) {
    if (entry.name == name) return entry.system;
  }
  throw std::invalid_argument("there is no built-in system called " + name);
}

}  // namespace ochre::ifs
