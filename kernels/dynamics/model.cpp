#include "kernels/dynamics/model.hpp"

namespace ochre::dynamics {

Model::Model(const System& system) : scheme{&system}, start(system.start), spread(system.spread) {
  if (system.is_flow()) {
    scheme.time_step = system.time_step;
    scheme.transient = 10'000;
  }
  for (std::size_t i = 0; i < system.coefficients.size(); ++i)
    coefficients[i] = system.coefficients[i].usual;
}

std::vector<Orbit> Model::orbits(int count, Stream stream) const {
  std::vector<Orbit> all;
  for (int number = 0; number < count; ++number) {
    const Stream own = stream.branch(number);
    Orbit& orbit = all.emplace_back(Orbit{coefficients, sigma, {}, own.branch(0), own.branch(1)});
    for (std::size_t i = 0; i < start.size(); ++i)
      orbit.start[i] = start[i] + spread * (2 * own.uniform(2 + i) - 1);
  }
  return all;
}

}  // namespace ochre::dynamics
