// The systems' equations, each written once for any kind of number. A map gives the next state, and
// a flow the state's rate of change. Coefficients are in the order of their catalog entry.
#pragma once

#include <array>
#include <tuple>

namespace ochre::dynamics {

using Coefficients = std::array<double, 6>;

template <int count, bool flows = false>
struct Equations {
  static constexpr int dimensions = count;
  static constexpr bool is_flow = flows;
};

struct Logistic : Equations<1> {
  static auto at(const Coefficients& k, auto x) { return std::array{k[0] * x * (1 - x)}; }
};

struct Henon : Equations<2> {
  static auto at(const Coefficients& k, auto x, auto y) {
    return std::array{1 - k[0] * x * x + y, k[1] * x};
  }
};

struct Lozi : Equations<2> {
  static auto at(const Coefficients& k, auto x, auto y) {
    return std::array{1 - k[0] * abs(x) + y, k[1] * x};
  }
};

struct Ikeda : Equations<2> {
  static auto at(const Coefficients& k, auto x, auto y) {
    const auto [cos, sin] = cos_and_sin(k[1] - k[0] / (1 + x * x + y * y));
    return std::array{k[2] + k[3] * (x * cos - y * sin), k[3] * (x * sin + y * cos)};
  }
};

struct Tinkerbell : Equations<2> {
  static auto at(const Coefficients& k, auto x, auto y) {
    return std::array{x * x - y * y + k[0] * x + k[1] * y, 2 * x * y + k[2] * x + k[3] * y};
  }
};

struct Lorenz : Equations<3, true> {
  static auto at(const Coefficients& k, auto x, auto y, auto z) {
    return std::array{k[0] * (y - x), x * (k[1] - z) - y, x * y - k[2] * z};
  }
};

struct Rossler : Equations<3, true> {
  static auto at(const Coefficients& k, auto x, auto y, auto z) {
    return std::array{-y - z, x + k[0] * y, k[1] + z * (x - k[2])};
  }
};

struct Autoregression : Equations<1> {
  static auto at(const Coefficients& k, auto x) { return std::array{k[0] * x + k[1]}; }
};

/// One map of an IFS. Its coefficients change at each step.
struct AffineMap : Equations<2> {
  static auto at(const Coefficients& k, auto x, auto y) {
    return std::array{k[0] * x + k[1] * y + k[4], k[2] * x + k[3] * y + k[5]};
  }
};

/// In the order of the catalog.
using AllEquations = std::tuple<Logistic, Henon, Lozi, Ikeda, Tinkerbell, Lorenz, Rossler,
                                Autoregression, AffineMap>;

}  // namespace ochre::dynamics
