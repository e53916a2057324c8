#include "kernels/dynamics/forcing.hpp"

#include <numbers>

#include "kernels/random/normals.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::dynamics {

Forcing::Forcing(const Scheme& scheme, std::span<const Orbit> orbits)
    : is_uniform_(scheme.noise.is_uniform),
      channels_(scheme.noise.coefficient ? 1 : scheme.system->dimensions()),
      correlation_(scheme.noise.correlation) {
  // Correlated or not, a flow's noise adds up to the same variance over a long time.
  const double rate = scheme.system->is_flow()
                          ? std::sqrt((1 - correlation_) / (1 + correlation_) / scheme.time_step)
                          : 1;
  for (std::size_t lane = 0; lane < orbits.size(); ++lane) {
    keys_[lane] = orbits[lane].noise.key;
    scales_[lane] = rate * orbits[lane].sigma;
    is_silent_ = is_silent_ && orbits[lane].sigma == 0;
  }
  if (is_silent_) values_.fill({});
  innovate(channels_, last_.data());
}

/// Sets `count` values, and one more if that is odd.
void Forcing::innovate(int count, Lanes<>* values) {
  const auto fill = [&](auto pair_from) {
    vectorized([=, keys = keys_, scales = scales_, position = position_] {
      for (int i = 0; i < count; i += 2) {
        for (int lane = 0; lane < lanes; ++lane) {
          const auto [first, second] = pair_from(Stream{keys[lane]}.draw(position + i));
          values[i][lane] = scales[lane] * first;
          values[i + 1][lane] = scales[lane] * second;
        }
      }
    });
  };
  if (is_uniform_) {
    fill([](std::uint64_t draw) { return uniform_pair(draw); });
  } else {
    fill([](std::uint64_t draw) { return normal_pair(draw); });
  }
  position_ += count;
}

void Forcing::draw(int steps) {
  if (is_silent_) return;
  innovate(steps * channels_, values_.data());
  if (correlation_ == 0) return;
  vectorized(
      [this, steps, kept = correlation_, fresh = std::sqrt(1 - correlation_ * correlation_)] {
        for (int i = 0; i < steps * channels_; ++i) {
          Lanes<>& last = last_[i % channels_];
          for (int lane = 0; lane < lanes; ++lane)
            values_[i][lane] = last[lane] = kept * last[lane] + fresh * values_[i][lane];
        }
      });
}

void Forcing::branch() {
  for (std::uint64_t& key : keys_) key = Stream{key}.branch(~position_).key;
}

}  // namespace ochre::dynamics
