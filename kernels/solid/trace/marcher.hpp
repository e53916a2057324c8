// Moves packets of rays along a stretch in which the field's slope is bounded.
//
// With f0 at a ray's front and f1 at a sample ahead, the gap between them is free if it is at most
// f0 / fall + f1 / rise. So a ray may try more than the sure step f0 / fall, and goes back if the
// two do not meet. Where the field cannot rise it has one root at most, and any gap will do.
#pragma once

#include <span>

#include "kernels/field/derivatives.hpp"
#include "kernels/field/evaluator.hpp"
#include "kernels/solid/trace/packet.hpp"

namespace ochre::solid {

/// The most packets that are marched together.
inline constexpr int most_packets = 16;

template <class Real>
struct Stretch {
  Real from;
  Real to;
  /// A sample in the solid is a hit if the ray is known to be free up to this far before it. A
  /// blind
  /// step is a 32nd of it.
  Real tolerance;
};

/// A packet, and how fast the field may fall and rise along its rays.
template <class Real>
struct Crossing {
  Packet<Real>* packet;
  Real fall;
  Real rise;
};

/// Interval::is_outside, without the branch that would keep a loop from vectorising.
template <class Real>
bool is_empty(const field::Interval<Real>& value) {
  return (value.lo >= 0) | (value.doubt == value.always_nan);
}

/// From the ranges of a region's values and slopes. Both are zero if it is empty.
template <class Real>
std::array<Real, 2> fall_and_rise(const field::Interval<Real>& value,
                                  const field::Interval<Real>& slope) {
  const field::Interval<Real> known =
      slope.provided(slope.is_bounded() & slope.is_defined() & value.is_defined());
  return {is_empty(value) ? 0 : field::greater(-known.lo, Real(0)),
          is_empty(value) ? 0 : field::greater(known.hi, Real(0))};
}

/// `Real` is float or double. One thread may use it at a time.
template <class Real>
class Marcher {
 public:
  /// No step is under `least_step`, which is what the arithmetic resolves.
  Marcher(const Lens<Real>& lens, Real least_step, int max_steps)
      : lens_(lens), least_step_(least_step), max_steps_(static_cast<Real>(max_steps)) {}

  /// The tape must outlive the calls below.
  void load(field::Tape tape);

  /// With bounds for each unit of distance, which hold throughout.
  void cross_evenly(std::span<const Crossing<Real>> crossings, const Stretch<Real>& stretch);
  /// With bounds for each unit of t. Rays for which they are too loose get bounds of their own.
  void cross_adaptively(std::span<const Crossing<Real>> crossings, const Stretch<Real>& stretch);
  /// To the exit, in steps of `pitch` times the depth, or of `least` if that is more.
  void cross_densely(std::span<Packet<Real>* const> packets, Real pitch, Real least);

  /// Closes the brackets to two least steps.
  void refine(std::span<Packet<Real>* const> packets);

 private:
  using Row = field::Row<Real>;

  /// A packet's progress through a stretch.
  struct Walk {
    Packet<Real>* packet;
    bool is_stuck;  ///< Some ray has no useful bounds for what lies ahead.
    Row end;
    Row fall, rise, limit;  ///< The bounds, and how far they hold.
    Row sure, trial;        ///< The end of the sure step, and the place that is sampled.
    Row was_refused;        ///< 1 if the last sample proved nothing.
    Row reach;              ///< The length of the next stretch that is bounded for the ray alone.
    Row wall;               ///< The end of the last such stretch that had no bound.
    Row stride;             ///< The step that crosses it.

    bool is_active(int lane) const {
      return (packet->state[lane] == Packet<Real>::marching) & (packet->front[lane] < end[lane]);
    }
  };

  void start(Walk& walk, const Crossing<Real>& crossing, const Stretch<Real>& stretch,
             bool is_per_distance) const;
  void cross(std::span<const Crossing<Real>> crossings, const Stretch<Real>& stretch,
             bool is_adaptive);
  void narrow(Walk& walk, Real blind_step);
  void propose(Walk& walk, Real tolerance) const;
  bool judge(Walk& walk, const Real* values, Real tolerance) const;
  void place(int row, const Packet<Real>& packet, const Row& t);
  field::Rows<Real> evaluate(int rows);

  Lens<Real> lens_;
  Real least_step_;
  Real max_steps_;
  field::Tape tape_;
  field::Evaluator<Real> evaluator_;
  field::Bounds<Real> bounds_;
  field::Slopes<Real> slopes_;
  std::array<Walk, most_packets> walks_;
  std::array<std::array<Row, most_packets>, 3> points_;
};

}  // namespace ochre::solid
