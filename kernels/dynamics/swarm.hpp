// Noisy orbits side by side in vector lanes, each with a frame of tangent vectors.
//
// The equations are evaluated on dual numbers whose derivatives are the frame, which applies the
// Jacobian without forming it. Gram and Schmidt's process then squares the frame up, and how much
// each vector had grown adds to one Lyapunov exponent (Benettin's method).
//
// A flow takes a fourth-order Runge-Kutta step with its noise held constant. That is Wong and
// Zakai's approximation, which converges to the Stratonovich solution, and for noise on the state
// to Ito's too.
//
// An orbit depends only on its own lane, and has the same bits on every platform.
#pragma once

#include <algorithm>
#include <functional>

#include "kernels/dynamics/forcing.hpp"

namespace ochre::dynamics {

using States = std::array<Lanes<>, 3>;

class Swarm {
 public:
  /// At most `lanes` orbits, at their starts. The scheme must outlive it.
  Swarm(const Scheme& scheme, std::span<const Orbit> orbits);

  /// Takes at most `stride` steps, and returns the states after each.
  std::span<const States> advance(int steps);
  /// Takes any number, and hands `visit` their states a stride at a time.
  template <class Visit>
  void follow(std::int64_t steps, const Visit& visit) {
    for (; steps > 0; steps -= stride)
      visit(advance(static_cast<int>(std::min<std::int64_t>(steps, stride))));
  }
  /// Takes the scheme's transient, and clears the tallies.
  void settle();

  /// Whether an orbit has diverged. Its states then mean nothing.
  bool has_escaped(int lane) const;
  void branch_noise() { forcing_.branch(); }

  States states{};
  /// The logarithm of each tangent vector's growth. No step counts as shrinking one by more than
  /// the precision of the state, so it is finite even where the derivative is zero.
  States growth{};
  Lanes<> boundary_hits{};

 private:
  template <class System>
  void take_steps(int steps);
  template <class System, class Precision>
  void step(const std::array<const Lanes<>*, 3>& kicks, Precision round, States& stretch);
  void keep_in_unit_interval(Lanes<>& stretch);

  void choose_maps();

  const Scheme* scheme_;
  int count_;
  Forcing forcing_;
  Lanes<std::uint64_t> choice_counters_{};
  std::array<Lanes<>, 6> coefficients_{};
  /// By vector, then coordinate.
  std::array<States, 3> frame_{};
  std::array<States, stride> track_;
};

inline double squared_distance(const States& one, const States& other, int dimensions, int lane) {
  double sum = 0;
  for (int i = 0; i < dimensions; ++i)
    sum += (one[i][lane] - other[i][lane]) * (one[i][lane] - other[i][lane]);
  return sum;
}

/// Hands `work` the orbits a swarm's worth at a time, with the number of the first, on all threads.
/// Each is to be followed for about `steps`.
void in_swarms(std::span<const Orbit> orbits, std::int64_t steps,
               const std::function<void(std::size_t first, std::span<const Orbit>)>& work);

}  // namespace ochre::dynamics
