#include "kernels/dynamics/catalog.hpp"

#include <stdexcept>

namespace ochre::dynamics {

const std::vector<System>& catalog() {
  // clang-format off
  static const std::vector<System> systems{
      {"logistic", "x' = r x (1 - x)",
       {{"r", 4}}, {0.3}, {0.85}, 0.1},
      {"henon", "x' = 1 - a x^2 + y, y' = b x",
       {{"a", 1.4}, {"b", 0.3}}, {0, 0}, {0.9, -0.1}, 0.05},
      {"lozi", "x' = 1 - a |x| + y, y' = b x",
       {{"a", 1.7}, {"b", 0.5}}, {0, 0}, {0.8, 0.1}, 0.05},
      {"ikeda", "z' = gamma + mu z exp(i beta - i alpha / (1 + |z|^2)), for z = x + i y",
       {{"alpha", 6}, {"beta", 0.4}, {"gamma", 1}, {"mu", 0.9}}, {0, 0}, {1, -1}, 0.05},
      {"tinkerbell", "x' = x^2 - y^2 + a x + b y, y' = 2 x y + c x + d y",
       {{"a", 0.9}, {"b", -0.6}, {"c", 2}, {"d", 0.5}}, {-0.72, -0.64}, {0.1, 0.1}, 0.01},
      {"lorenz", "dx/dt = sigma (y - x), dy/dt = x (rho - z) - y, dz/dt = x y - beta z",
       {{"sigma", 10}, {"rho", 28}, {"beta", 8.0 / 3}}, {1, 1, 1}, {-10, 10, 40}, 0.5, 0.01},
      {"rossler", "dx/dt = -y - z, dy/dt = x + a y, dz/dt = b + z (x - c)",
       {{"a", 0.2}, {"b", 0.2}, {"c", 5.7}}, {-9, 0, 0}, {4, 0, 0}, 0.5, 0.02},
      {"ar1", "x' = a x + c",
       {{"a", 0.9}, {"c", 0}}, {1}, {-10}, 0.1},
      {"ifs", "an affine map, picked afresh at each step",
       {}, {0, 0}, {10, 10}, 0.1}};
  // clang-format on
  return systems;
}

const System& system_named(const std::string& name) {
  for (const System& system : catalog()) {
    if (system.name == name) return system;
  }
  throw std::invalid_argument("there is no system " + name);
}

}  // namespace ochre::dynamics
