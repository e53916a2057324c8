#include "kernels/solid/trace/marcher.hpp"

#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

using field::for_lanes;
using field::greater;
using field::infinity;
using field::lesser;

/// Rounds after which each ray gets new bounds of its own. They cost as much as several samples.
constexpr int patience = 24;
/// It gets them at once if it would take this many sure steps to use up those that it has.
constexpr int hopeless = 512;

/// Drops the items for which `stays` is false. It gets each item and its former place.
template <class Item, class Stays>
int compacted(std::array<Item, most_packets>& items, int count, const Stays& stays) {
  int kept = 0;
  for (int i = 0; i < count; ++i) {
    if (stays(*items[i], i)) items[kept++] = items[i];
  }
  return kept;
}

}  // namespace

template <class Real>
void Marcher<Real>::load(field::Tape tape) {
  tape_ = tape;
  evaluator_.load(tape);
}

template <class Real>
void Marcher<Real>::place(int row, const Packet<Real>& packet, const Row& t) {
  for (int axis = 0; axis < 3; ++axis) {
    for_lanes([&, lens = lens_](int lane) {
      points_[axis][row][lane] = lens.at(axis, packet.spread[axis][lane], t[lane]);
    });
  }
}

template <class Real>
field::Rows<Real> Marcher<Real>::evaluate(int rows) {
  return evaluator_.run({{{points_[0][0].data()}, {points_[1][0].data()}, {points_[2][0].data()}}},
                        rows);
}

template <class Real>
void Marcher<Real>::start(Walk& walk, const Crossing<Real>& crossing, const Stretch<Real>& stretch,
                          bool is_per_distance) const {
  Packet<Real>& rays = *crossing.packet;
  walk.packet = &rays;
  const Real share = is_per_distance;
  for_lanes([&, from = stretch.from, to = stretch.to, fall = crossing.fall, rise = crossing.rise,
             least = least_step_](int lane) {
    const bool skips = (rays.state[lane] == rays.marching) & (rays.front[lane] < from);
    rays.front[lane] = skips ? from : rays.front[lane];
    rays.is_sampled[lane] = skips ? 0 : rays.is_sampled[lane];
    const Real scale = 1 + share * (rays.speed[lane] - 1);
    walk.end[lane] = walk.limit[lane] = lesser(to, rays.exit[lane]);
    walk.fall[lane] = fall * scale;
    walk.rise[lane] = rise * scale;
    walk.was_refused[lane] = 0;
    walk.reach[lane] = to - from;
    walk.wall[lane] = -infinity<Real>;
    walk.stride[lane] = least;
  });
}

/// Bounds a stretch of each ray. Its length follows the steps that the last bounds allowed. Where
/// there were none, as at a jump, it is halved until the least step takes the ray across. A second
/// such wall may be thick, as where values overflow, so that is crossed in longer, blind steps.
template <class Real>
void Marcher<Real>::narrow(Walk& walk, Real blind_step) {
  Packet<Real>& rays = *walk.packet;
  for_lanes([&, least = least_step_](int lane) {
    const Real front = rays.front[lane];
    const Real last = walk.reach[lane];
    const Real sure = walk.fall[lane] == 0 ? infinity<Real> : rays.value[lane] / walk.fall[lane];
    const Real fitting = lesser(greater(2 * patience * sure, last / 4), 4 * last);
    const Real to_wall = walk.wall[lane] - front;
    const bool has_passed = (to_wall <= 0) & (to_wall > -infinity<Real>);
    const Real stride = walk.stride[lane];
    const Real beyond = stride == least ? infinity<Real> : stride;
    const Real by_wall = to_wall > 0 ? greater(to_wall / 2, stride) : infinity<Real>;
    const bool was_walled = (walk.fall[lane] == infinity<Real>)&(to_wall > 0);
    const Real by_slope = was_walled ? infinity<Real> : greater(fitting, least);
    const Real reach = has_passed ? beyond : lesser(by_wall, by_slope);
    walk.wall[lane] = has_passed ? -infinity<Real> : walk.wall[lane];
    walk.stride[lane] = has_passed ? blind_step : stride;
    walk.limit[lane] = lesser(front + reach, walk.end[lane]);
    walk.reach[lane] = lesser(reach, walk.end[lane] - front);
  });
  std::array<field::Box<Real>, field::lanes> boxes;
  std::array<field::IntervalRow<Real>, 3> directions;
  for (int axis = 0; axis < 3; ++axis) {
    for (int lane = 0; lane < field::lanes; ++lane) {
      const Real spread = rays.spread[axis][lane];
      boxes[lane][axis] = lens_.over(axis, spread, spread, rays.front[lane], walk.limit[lane]);
      directions[axis].set(lane, {lens_.forward[axis] + spread, lens_.forward[axis] + spread});
    }
  }
  bounds_.run(tape_, boxes);
  int useful = 0;
  for_lanes([&](int lane) {
    const auto range = bounds_.range(lane);
    useful += (walk.is_active(lane) & !is_empty(range) & range.is_defined()) ? 1 : 0;
  });
  // If no ray could gain by a slope, the directions stand in for them, and are ignored.
  const auto& slopes = useful > 0 ? slopes_.run(tape_, bounds_, directions) : directions[0];
  for_lanes([&](int lane) {
    auto [fall, rise] = fall_and_rise(bounds_.range(lane), slopes[lane]);
    walk.fall[lane] = fall;
    walk.rise[lane] = rise;
    walk.wall[lane] = fall == infinity<Real> ? walk.limit[lane] : walk.wall[lane];
    rays.steps[lane] += walk.is_active(lane) ? 1 : 0;
  });
}

template <class Real>
void Marcher<Real>::propose(Walk& walk, Real tolerance) const {
  const Packet<Real>& rays = *walk.packet;
  for_lanes([&, least = least_step_](int lane) {
    const Real front = rays.front[lane];
    const Real trend = rays.trend[lane];
    const Real fall = walk.fall[lane];
    const Real rise = walk.rise[lane];
    const Real shortest = fall == infinity<Real> ? walk.stride[lane] : least;
    const Real sure = fall == 0 ? infinity<Real> : greater(rays.value[lane] / fall, shortest);
    // If the trend goes on: the value after the sure step, and the gap that a sample would close.
    const Real left = rays.value[lane] + trend * sure;
    const Real gap = greater(Real(0.8) * left / (rise - trend), Real(0));
    const Real probe = left + Real(0.7) * trend * tolerance < 0 ? tolerance : 0;
    const Real bold = walk.was_refused[lane] == 0 ? greater(gap, probe) : 0;
    const Real extra = ((rise == 0) | (fall == infinity<Real>)) ? infinity<Real> : bold;
    const bool is_sampled = rays.is_sampled[lane] != 0;
    walk.sure[lane] = is_sampled ? front + sure : front;
    walk.trial[lane] = is_sampled ? lesser(front + sure + extra, walk.limit[lane]) : front;
  });
}

/// Returns whether any ray goes on.
template <class Real>
bool Marcher<Real>::judge(Walk& walk, const Real* values, Real tolerance) const {
  Packet<Real>& rays = *walk.packet;
  int active = 0;
  int stuck = 0;
  for_lanes([&, max_steps = max_steps_](int lane) {
    const Real value = values[lane];
    const Real trial = walk.trial[lane];
    const Real sure = walk.sure[lane];
    const Real front = rays.front[lane];
    const bool is_active = walk.is_active(lane);
    const bool is_proven = (trial <= sure) | (walk.rise[lane] == 0);
    const bool is_inside = value < 0;
    const bool hits = is_active & is_inside & (is_proven | (trial <= sure + tolerance));
    const bool moves =
        is_active & !is_inside & (is_proven | ((trial - sure) * walk.rise[lane] < value));
    const Real trend = (value - rays.value[lane]) / (trial - front);
    const Real steps = rays.steps[lane] + (is_active ? 1 : 0);
    const Real reached = moves ? trial : front;
    const bool goes_on = is_active & !hits & (reached < walk.end[lane]);
    const bool gives_up = is_active & !hits & (steps >= max_steps) & (reached < rays.exit[lane]);
    rays.trend[lane] = (moves & (std::abs(trend) < infinity<Real>)) ? trend : rays.trend[lane];
    rays.front[lane] = reached;
    rays.value[lane] = moves ? value : rays.value[lane];
    rays.is_sampled[lane] = moves ? 1 : rays.is_sampled[lane];
    rays.inner[lane] = hits ? trial : rays.inner[lane];
    rays.inner_value[lane] = hits ? value : rays.inner_value[lane];
    rays.state[lane] = hits ? rays.bracketed : gives_up ? rays.gave_up : rays.state[lane];
    rays.steps[lane] = steps;
    walk.was_refused[lane] = moves ? 0 : 1;
    active += goes_on ? 1 : 0;
    const Real ahead = walk.limit[lane] - reached;
    const bool is_loose = (walk.fall[lane] == infinity<Real>) |
                          (hopeless * rays.value[lane] < ahead * walk.fall[lane]);
    stuck += (goes_on & ((ahead <= 0) | is_loose)) ? 1 : 0;
  });
  walk.is_stuck = stuck > 0;
  return active > 0;
}

template <class Real>
void Marcher<Real>::cross(std::span<const Crossing<Real>> crossings, const Stretch<Real>& stretch,
                          bool is_adaptive) {
  vectorized([=, this] {
    const Real blind_step = greater(stretch.tolerance / 32, 2 * least_step_);
    std::array<Walk*, most_packets> walks;
    auto count = static_cast<int>(crossings.size());
    for (int i = 0; i < count; ++i)
      start(*(walks[i] = &walks_[i]), crossings[i], stretch, !is_adaptive);
    for (int round = 0; count > 0; ++round) {
      for (int i = 0; i < count; ++i) {
        Walk& walk = *walks[i];
        if (is_adaptive && round > 0 && (walk.is_stuck || round % patience == 0))
          narrow(walk, blind_step);
        propose(walk, stretch.tolerance);
        place(i, *walk.packet, walk.trial);
      }
      const field::Rows<Real> values = evaluate(count);
      count = compacted(walks, count, [&](Walk& walk, int i) {
        return judge(walk, values[i], stretch.tolerance);
      });
    }
  });
}

template <class Real>
void Marcher<Real>::cross_evenly(std::span<const Crossing<Real>> crossings,
                                 const Stretch<Real>& stretch) {
  cross(crossings, stretch, false);
}

template <class Real>
void Marcher<Real>::cross_adaptively(std::span<const Crossing<Real>> crossings,
                                     const Stretch<Real>& stretch) {
  cross(crossings, stretch, true);
}

template <class Real>
void Marcher<Real>::cross_densely(std::span<Packet<Real>* const> all, Real pitch, Real least) {
  vectorized([=, this] {
    std::array<Packet<Real>*, most_packets> packets;
    std::ranges::copy(all, packets.begin());
    for (auto count = static_cast<int>(all.size()); count > 0;) {
      for (int i = 0; i < count; ++i) {
        const Packet<Real>& rays = *packets[i];
        for_lanes([&, distance = lens_.distance](int lane) {
          const Real step =
              greater(pitch * (distance + rays.front[lane]), least) / rays.speed[lane];
          walks_[i].trial[lane] =
              lesser(rays.front[lane] + rays.is_sampled[lane] * step, rays.exit[lane]);
        });
        place(i, rays, walks_[i].trial);
      }
      const field::Rows<Real> values = evaluate(count);
      count = compacted(packets, count, [&](Packet<Real>& rays, int i) {
        int live = 0;
        for_lanes([&, found = values[i], trial = walks_[i].trial.data()](int lane) {
          const bool hits = rays.is_live(lane) & (found[lane] < 0);
          const bool moves = rays.is_live(lane) & !hits;
          rays.steps[lane] += (hits | moves) ? 1 : 0;
          rays.front[lane] = moves ? trial[lane] : rays.front[lane];
          rays.value[lane] = moves ? found[lane] : rays.value[lane];
          rays.inner[lane] = hits ? trial[lane] : rays.inner[lane];
          rays.inner_value[lane] = hits ? found[lane] : rays.inner_value[lane];
          rays.state[lane] = hits ? rays.bracketed : rays.state[lane];
          rays.is_sampled[lane] = 1;
          live += moves ? 1 : 0;
        });
        return live > 0;
      });
    }
  });
}

/// False position closes on a smooth surface in three steps, since no sample is within the
/// least step of an end. For the rest, every other step soon becomes a bisection.
template <class Real>
void Marcher<Real>::refine(std::span<Packet<Real>* const> all) {
  vectorized([=, this, least = least_step_] {
    const auto is_open = [least](const Packet<Real>& rays, int lane) {
      return (rays.state[lane] == rays.bracketed) &
             (rays.inner[lane] - rays.front[lane] > 2 * least);
    };
    const auto has_open = [&](const Packet<Real>& rays, int /*place*/) {
      int open = 0;
      for_lanes([&](int lane) { open += is_open(rays, lane) ? 1 : 0; });
      return open > 0;
    };
    std::array<Packet<Real>*, most_packets> packets;
    std::ranges::copy(all, packets.begin());
    auto count = static_cast<int>(all.size());
    for (int round = 0; (count = compacted(packets, count, has_open)) > 0; ++round) {
      const Real trust = round < 4 || round % 2 == 1 ? 1 : 0;
      for (int i = 0; i < count; ++i) {
        const Packet<Real>& rays = *packets[i];
        for_lanes([&](int lane) {
          const Real width = rays.inner[lane] - rays.front[lane];
          const Real share = Real(0.5) + trust * (rays.root_share(lane) - Real(0.5));
          walks_[i].trial[lane] =
              rays.front[lane] + field::clamped(share * width, least, width - least);
        });
        place(i, rays, walks_[i].trial);
      }
      const field::Rows<Real> values = evaluate(count);
      for (int i = 0; i < count; ++i) {
        Packet<Real>& rays = *packets[i];
        for_lanes([&, found = values[i], trial = walks_[i].trial.data()](int lane) {
          const bool is_inner = is_open(rays, lane) & (found[lane] < 0);
          const bool is_front = is_open(rays, lane) & !is_inner;
          rays.steps[lane] += (is_inner | is_front) ? 1 : 0;
          rays.front[lane] = is_front ? trial[lane] : rays.front[lane];
          rays.value[lane] = is_front ? found[lane] : rays.value[lane];
          rays.inner[lane] = is_inner ? trial[lane] : rays.inner[lane];
          rays.inner_value[lane] = is_inner ? found[lane] : rays.inner_value[lane];
        });
      }
    }
  });
}

template class Marcher<float>;
template class Marcher<double>;

}  // namespace ochre::solid
