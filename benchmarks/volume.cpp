// Volumes: each method on quadrics, on a curved solid, and on a formula that needs pruning.

#include "analysis/solid/volume.hpp"

#include "benchmarks/family.hpp"
#include "harness/formula/compile.hpp"

namespace ochre::benchmarks {
namespace {

using enum analysis::VolumeMethod;

void add_solid(const std::string& name, const std::string& text) {
  for (const auto& [label, method] : {std::pair{"points_", points},
                                      {"sobol_", sobol},
                                      {"rays_", rays},
                                      {"intervals_", intervals}}) {
    const std::int64_t many = method == rays || method == intervals ? 1 << 17 : 1 << 23;
    Group{"volume", {"samples", "threads"}}.add(
        label + name, {{1024, 1}, {many, 1}}, [text, chosen = method](benchmark::State& state) {
          const field::Formula solid = formula::compile({text}, {}, stream);
          const analysis::VolumeOptions options{chosen, static_cast<std::uint64_t>(state.range(0))};
          repeat(state, options.samples, [&] {
            return analysis::measure_volume(solid, {{-1, -1, -1}, {1, 1, 1}}, options, stream);
          });
        });
  }
}

const bool registered = [] {
  add_solid("cylinders", "x^2 + z^2 <= 1 and y^2 + z^2 <= 1");
  add_solid("torus", "torus(0.7, 0.2)");
  add_solid("foam",
            "not union(sphere(2 * random(i, 0) - 1, 2 * random(i, 1) - 1, 2 * random(i, 2) - 1, "
            "0.1) for i = 1 to 300)");
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
