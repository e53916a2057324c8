#include "kernels/dynamics/swarm.hpp"

#include <algorithm>

#include "kernels/dynamics/tangent_step.hpp"
#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::dynamics {
namespace {

constexpr double escape_distance = 1e12;
/// This many stretches can be multiplied with no overflow or underflow, and share one logarithm.
constexpr int steps_to_a_logarithm = 16;

constexpr Lanes<> zeros{};

}  // namespace

Swarm::Swarm(const Scheme& scheme, std::span<const Orbit> orbits)
    : scheme_(&scheme), count_(static_cast<int>(orbits.size())), forcing_(scheme, orbits) {
  for (int lane = 0; lane < lanes; ++lane) {
    // Spare lanes repeat an orbit, which keeps their numbers ordinary.
    const Orbit& orbit = orbits[std::min(lane, count_ - 1)];
    for (int i = 0; i < 3; ++i) states[i][lane] = orbit.start[i];
    for (int i = 0; i < 6; ++i) coefficients_[i][lane] = orbit.coefficients[i];
    choice_counters_[lane] = orbit.choices.key;
  }
  // Off the axes, which a system may leave unmixed.
  const std::array<State, 3> frame{{{0.6, 0.8, 0}, {-0.8, 0.6, 0}, {0, 0, 1}}};
  for (int which = 0; which < 3; ++which) {
    for (int i = 0; i < 3; ++i) frame_[which][i].fill(frame[which][i]);
  }
  if (scheme.system->dimensions() == 1) frame_[0][0].fill(1);
}

template <class System, class Precision>
void Swarm::step(const std::array<const Lanes<>*, 3>& kicks, Precision round, States& stretch) {
  constexpr int n = System::dimensions;
  const double dt = scheme_->time_step;
  const auto own_kicks = array_of<n>([&](int i) { return *kicks[i]; });
  for (int lane = 0; lane < lanes; ++lane) {
    const auto from = array_of<n>([&](int i) {
      return Dual<n, Precision>{round(states[i][lane]),
                                array_of<n>([&](int which) { return frame_[which][i][lane]; }),
                                round};
    });
    const auto to =
        stepped<System, n>(array_of<6>([&](int i) { return round(coefficients_[i][lane]); }), from,
                           array_of<n>([&](int i) { return own_kicks[i][lane]; }), dt);
    const Frame<n> frame = orthonormalized<n>(to);
#pragma GCC unroll 9
    for (int k = 0; k < n * n; ++k) frame_[k / n][k % n][lane] = frame.vectors[k / n][k % n];
#pragma GCC unroll 3
    for (int i = 0; i < n; ++i) {
      states[i][lane] = to[i].value;
      stretch[i][lane] = frame.lengths[i];
    }
  }
}

void Swarm::keep_in_unit_interval(Lanes<>& stretch) {
  Lanes<>& xs = states[0];
  for (int lane = 0; lane < lanes; ++lane)
    boundary_hits[lane] += std::abs(xs[lane] - 0.5) > 0.5 ? 1 : 0;
  if (scheme_->boundary == Boundary::reflect) {
    for (double& x : xs) x = std::abs(x - 2 * lane::nearest(x / 2));
    return;
  }
  for (int lane = 0; lane < lanes; ++lane) {
    const double inside = std::min(std::max(xs[lane], 0.0), 1.0);
    stretch[lane] *= inside == xs[lane] ? 1 : 0;
    xs[lane] = inside;
  }
}

void Swarm::choose_maps() {
  const ifs::Dynamics& system = *scheme_->ifs;
  for (int lane = 0; lane < count_; ++lane) {
    const std::uint64_t draw = Stream{choice_counters_[lane] += Stream::increment}.draw(0);
    const auto map = std::bit_cast<Coefficients>(system.maps()[system.die().choose(draw)]);
    for (int i = 0; i < 6; ++i) coefficients_[i][lane] = map[i];
  }
}

template <class System>
void Swarm::take_steps(int steps) {
  constexpr int n = System::dimensions;
  const Noise& noise = scheme_->noise;
  const double least_stretch = 1 / static_cast<double>(std::uint64_t{1} << noise.bits);
  Lanes<>& noisy = coefficients_[noise.coefficient.value_or(0)];
  const Lanes<> nominal = noisy;
  for (int first = 0; first < steps; first += steps_to_a_logarithm) {
    States product;
    for (Lanes<>& factors : product) factors.fill(1);
    for (int now = first; now < std::min(first + steps_to_a_logarithm, steps); ++now) {
      if constexpr (std::is_same_v<System, AffineMap>) choose_maps();
      std::array kicks{&zeros, &zeros, &zeros};
      if (noise.coefficient) {
        for (int lane = 0; lane < lanes; ++lane)
          noisy[lane] = nominal[lane] + forcing_.at(now, 0)[lane];
      } else {
        for (int i = 0; i < n; ++i) kicks[i] = &forcing_.at(now, i);
      }
      States stretch;
      if (noise.bits == 53) {
        step<System>(kicks, FullPrecision{}, stretch);
      } else {
        step<System>(kicks, LowPrecision{noise.bits}, stretch);
      }
      if (std::is_same_v<System, Logistic> && scheme_->boundary != Boundary::escape)
        keep_in_unit_interval(stretch[0]);

      for (int i = 0; i < n; ++i) {
        for (int lane = 0; lane < lanes; ++lane) {
          product[i][lane] *= std::max(stretch[i][lane], least_stretch);
          track_[now][i][lane] = states[i][lane];
        }
      }
    }
    for (int i = 0; i < n; ++i) {
      for (int lane = 0; lane < lanes; ++lane) growth[i][lane] += lane::log(product[i][lane]);
    }
  }
  noisy = nominal;
}

std::span<const States> Swarm::advance(int steps) {
  static constexpr auto steppers = std::apply(
      []<class... System>(System...) {
        return std::array{+[](Swarm* swarm, int count) {
          vectorized([=] { swarm->take_steps<System>(count); });
        }...};
      },
      AllEquations{});
  forcing_.draw(steps);
  steppers[scheme_->system - catalog().data()](this, steps);
  return std::span(track_).first(steps);
}

void Swarm::settle() {
  follow(scheme_->transient, [](std::span<const States>) {});
  growth = {};
  boundary_hits = {};
}

bool Swarm::has_escaped(int lane) const {
  return std::ranges::any_of(
      states, [=](const Lanes<>& x) { return !(std::abs(x[lane]) < escape_distance); });
}

void in_swarms(std::span<const Orbit> orbits, std::int64_t steps,
               const std::function<void(std::size_t first, std::span<const Orbit>)>& work) {
  in_parallel(
      static_cast<int>((orbits.size() + lanes - 1) / lanes), steps * lanes, [&](int from, int end) {
        for (std::size_t first = from * lanes; first < static_cast<std::size_t>(end) * lanes;
             first += lanes)
          work(first, orbits.subspan(first, std::min<std::size_t>(lanes, orbits.size() - first)));
      });
}

}  // namespace ochre::dynamics
