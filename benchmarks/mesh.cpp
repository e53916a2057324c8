// Meshes: making them, and measuring them.

#include "analysis/mesh/measures.hpp"
#include "benchmarks/family.hpp"
#include "harness/formula/compile.hpp"
#include "kernels/solid/mesh/marching_cubes.hpp"

namespace ochre::benchmarks {
namespace {

constexpr auto sponge = "noise(4 * x, 4 * y, 4 * z)";

solid::Lattice cube(const benchmark::State& state) {
  const auto side = static_cast<int>(state.range(0));
  return {{{-1, -1, -1}, {1, 1, 1}}, {side, side, side}};
}

void add_meshing(const std::string& name, const std::string& text) {
  Group{"mesh", {"size", "threads"}}.add(
      name, {{32, 1}, {256, 1}, {256, 2}}, [=](benchmark::State& state) {
        const field::Formula formula = formula::compile({text}, {}, stream);
        const solid::Lattice lattice = cube(state);
        repeat(state, square(state).pixels() * state.range(0),
               [&] { return solid::marching_cubes(formula, lattice); });
      });
}

const bool registered = [] {
  add_meshing("sphere", "sphere(0.9)");
  add_meshing("gyroid",
              "sin(12 * x) * cos(12 * y) + sin(12 * y) * cos(12 * z) + sin(12 * z) * cos(12 * x)");
  add_meshing("noise", sponge);
  Group{"mesh", {"size"}}.add("measures", {{32}, {256}}, [](benchmark::State& state) {
    const solid::Mesh mesh =
        solid::marching_cubes(formula::compile({sponge}, {}, stream), cube(state)).mesh;
    repeat(state, mesh.face_count(), [&] { return analysis::measures_of(mesh); });
  });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
