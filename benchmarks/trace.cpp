// Sphere tracing, with shading.

#include "kernels/solid/trace/trace.hpp"

#include "benchmarks/family.hpp"
#include "harness/formula/compile.hpp"

namespace ochre::benchmarks {
namespace {

using solid::Stepping;

constexpr auto rod = "twist(box(0.5, 0.9, 0.08), 8)";
/// 10,000 operations, of which few matter at any one place.
constexpr auto scattered = R"(
  place(i, axis) = 1.8 * random(i, axis) - 0.9
  part(i) = rotate_x(difference(box(0.08, 0.05, 0.05), sphere(0.07 * random(i, 3))), tau * random(i, 4))
  union(move(part(i), place(i, 0), place(i, 1), place(i, 2)) for i = 1 to 300))";

void add_tracing(const std::string& name, const std::string& text, Stepping rule, int large) {
  Group{"trace", {"size", "threads"}}.add(
      name, {{64, 1}, {large, 1}, {large, 2}}, [=](benchmark::State& state) {
        const field::Formula formula = formula::compile({text}, {}, stream);
        const solid::Scene scene{{{-1, -1, -1}, {1, 1, 1}}, {.distance = 5}, square(state)};
        repeat(state, scene.size.pixels(),
               [&] { return solid::trace(formula, scene, {.stepping = rule, .shades = true}); });
      });
}

const bool registered = [] {
  add_tracing("sphere", "sphere(0.9)", Stepping::local, 1024);
  add_tracing("rod_local", rod, Stepping::local, 512);
  add_tracing("rod_global", rod, Stepping::global, 512);
  add_tracing("rod_naive", rod, Stepping::naive, 512);
  add_tracing("noisy", "sphere(0.8) + 0.3 * fbm(2 * x, 2 * y, 2 * z)", Stepping::local, 256);
  add_tracing("repeated", "repeat(sphere(0.2), 0.66, 0.66, 0.66)", Stepping::local, 256);
  add_tracing("scattered", scattered, Stepping::local, 1024);
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
