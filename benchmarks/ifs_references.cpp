// What is computed from an IFS's maps, with no orbit. Rates are pixels of the grid a second, or
// maps a second where the grid does not matter.

#include "analysis/convergence/total_variation.hpp"
#include "analysis/prediction/optimize.hpp"
#include "analysis/prediction/self_similar.hpp"
#include "benchmarks/ifs_scene.hpp"
#include "kernels/ifs/adaptive_cut.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/reweighting.hpp"
#include "kernels/ifs/spatial_bounds.hpp"

namespace ochre::benchmarks {
namespace {

constexpr analysis::Aim usual_aim{analysis::Criterion::coverage, 0.95};

const Group by_maps{"ifs", {"maps"}};

template <class Work>
void add_on_grid(const std::string& name, const Cases& cases, Work work) {
  ifs_group.add(name, cases, [=](benchmark::State& state) {
    const Scene scene(state);
    repeat(state, scene.grid.size.pixels(), [&] { return work(scene); });
  });
}

/// The support is found beforehand.
template <class Work>
void add_on_support(const std::string& name, const Cases& cases, Work work) {
  ifs_group.add(name, cases, [=](benchmark::State& state) {
    const Scene scene(state);
    const ifs::Support pixels = ifs::find_support(scene.dynamics, scene.grid);
    repeat(state, scene.grid.size.pixels(), [&] { return work(scene, pixels); });
  });
}

template <class Work>
void add_on_maps(const std::string& name, Work work) {
  by_maps.add(name, {{4}, {20}}, [=](benchmark::State& state) {
    const Scene scene(static_cast<int>(state.range(0)), 512);
    repeat(state, state.range(0), [&] { return work(scene); });
  });
}

/// On the gasket or the carpet, since overlapping random maps are turned down at once.
void self_similar(benchmark::State& state) {
  const ifs::System& system = ifs::built_in(state.range(0) == 3 ? "gasket" : "carpet");
  const ifs::Dynamics dynamics(system, ifs::uniform_probabilities(system));
  repeat(state, system.maps.size(),
         [&] { return analysis::SelfSimilar::recognise(dynamics).value().dimension(2); });
}

[[maybe_unused]] const bool are_added = [] {
  add_on_grid("support", {{4, 512, 1}, {200, 512, 1}, {4, 4096, 1}},
              [](const Scene& scene) { return ifs::find_support(scene.dynamics, scene.grid); });
  add_on_grid("invariant_measure", {{4, 64, 1}, {4, 512, 1}, {20, 512, 1}}, [](const Scene& scene) {
    return analysis::reference_measure(scene.dynamics, scene.grid, 0.05);
  });
  add_on_grid("adaptive_cut", {{4, 64, 1}, {4, 4096, 1}}, [](const Scene& scene) {
    return ifs::adaptive_cut_points(ifs::Pieces(scene.dynamics, scene.grid, 1e-4));
  });
  add_on_grid("safe_blend", {{4, 64, 1}, {4, 4096, 1}}, [](const Scene& scene) {
    return ifs::safe_blend(scene.dynamics, scene.grid, ifs::given_probabilities(scene.system));
  });

  add_on_support("prediction", {{4, 512, 1}, {20, 512, 1}, {4, 4096, 1}},
                 [](const Scene& scene, const ifs::Support& pixels) {
                   return analysis::forecast(scene.dynamics, scene.grid, &pixels, usual_aim);
                 });
  add_on_support("optimization", {{4, 32, 1}, {4, 512, 1}},
                 [](const Scene& scene, const ifs::Support& pixels) {
                   return analysis::optimized_probabilities(scene.system, scene.grid, pixels,
                                                            usual_aim);
                 });

  add_on_maps("dynamics", [](const Scene& scene) {
    return ifs::Dynamics(scene.system, scene.dynamics.probabilities());
  });
  add_on_maps("default_window", [](const Scene& scene) {
    return ifs::default_window(scene.dynamics, scene.grid.size);
  });
  add_on_maps("spatial_bounds",
              [](const Scene& scene) { return ifs::spatial_bounds(scene.dynamics); });
  add_on_maps("natural_probabilities", [](const Scene& scene) {
    return ifs::natural_probabilities(scene.system, ifs::usual_floor);
  });
  by_maps.add("self_similar", {{3}, {8}}, self_similar);
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
