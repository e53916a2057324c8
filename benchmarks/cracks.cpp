// Crack networks: growing the cells, carving them, and measuring them.

#include "analysis/cracks/measures.hpp"
#include "benchmarks/family.hpp"
#include "kernels/cracks/carving.hpp"
#include "kernels/terrain/fourier.hpp"

namespace ochre::benchmarks {
namespace {

using namespace cracks;

const Group group{"cracks", {"size", "cells_a_side", "threads"}};
const Cases cases{{64, 5, 1}, {2048, 20, 1}, {2048, 200, 1}, {2048, 20, 2}};

Fracture straight(const benchmark::State& state) {
  const double spacing = static_cast<double>(state.range(0)) / static_cast<double>(state.range(1));
  return {{.size = square(state), .spacing = spacing, .stream = stream}};
}

void add_growth(const std::string& name, std::optional<Method> method) {
  group.add(name, cases, [=](benchmark::State& state) {
    Fracture fracture = straight(state);
    if (method) {
      fracture.method = *method;
      fracture.noise = {std::get<Surface>(terrain::Fourier(square(state), 0.5).sample(stream)),
                        0.5};
    }
    repeat(state, square(state).pixels(), [&] { return crack(fracture); });
  });
}

const bool registered = [] {
  add_growth("voronoi", {});
  add_growth("pointwise", Method::pointwise);
  add_growth("path", Method::path);
  group.add("carve", cases, [](benchmark::State& state) {
    const Network network = crack(straight(state));
    repeat(state, square(state).pixels(), [&] { return carved(network, {2, 6}, 0.5); });
  });
  Group{"cracks", {"size", "cells_a_side"}}.add(
      "measure", {{64, 5}, {2048, 20}}, [](benchmark::State& state) {
        const Network network = crack(straight(state));
        repeat(state, square(state).pixels(),
               [&] { return analysis::measure_network(network[0], analysis::Geometry::voronoi); });
      });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
