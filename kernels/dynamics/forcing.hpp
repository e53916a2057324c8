// The noise for orbits that run side by side.
#pragma once

#include <span>

#include "kernels/dynamics/model.hpp"

namespace ochre::dynamics {

/// Four AVX-512 vectors, which hide each other's latency.
inline constexpr int lanes = 32;
/// The most steps that are taken at once.
inline constexpr int stride = 64;

template <class T = double>
struct alignas(64) Lanes : std::array<T, lanes> {};

class Forcing {
 public:
  Forcing(const Scheme& scheme, std::span<const Orbit> orbits);

  /// Draws the noise of the next `steps` steps. For a flow it is a rate, held through its step.
  void draw(int steps);
  /// There is a channel for each coordinate, or one for a coefficient.
  const Lanes<>& at(int step, int channel) const { return values_[step * channels_ + channel]; }

  /// From now on, the noise is independent of any copy's.
  void branch();

 private:
  void innovate(int count, Lanes<>* values);

  bool is_uniform_;
  int channels_;
  double correlation_;
  bool is_silent_ = true;
  std::uint64_t position_ = 0;
  std::array<std::uint64_t, lanes> keys_{};
  std::array<double, lanes> scales_{};
  std::array<Lanes<>, 4> last_{};
  std::array<Lanes<>, 3 * stride> values_;
};

}  // namespace ochre::dynamics
