#include "kernels/solid/cut_off.hpp"

#include <algorithm>

#include "kernels/field/bounds.hpp"
#include "kernels/field/evaluator.hpp"
#include "kernels/field/lowering.hpp"
#include "kernels/solid/enclosure.hpp"

namespace ochre::solid {
namespace {

using field::lanes;
using Box = field::Box<double>;
using Range = field::Interval<double>;

class Seeker {
 public:
  Seeker(field::Tape tape, const Region& window)
      : tape_(tape),
        window_(window),
        beam_(std::clamp<std::size_t>((1 << 14) / tape.size(), 8, 128)) {
    evaluator_.load(tape);
  }

  /// Whether it finds a point of the solid in one of these.
  bool finds_inside(const std::vector<Box>& boxes) {
    constexpr int rounds = 16;
    std::vector<Lead> leads;
    leads.reserve(boxes.size());
    for (const Box& box : boxes) leads.push_back({box, 0});
    for (int round = 0; round < rounds; ++round) {
      std::vector<Lead> next;
      for (const Lead& lead : leads) {
        if (follow(lead.box, next)) return true;
      }
      std::ranges::stable_sort(next, {}, &Lead::value);
      next.resize(std::min(next.size(), beam_));
      leads = std::move(next);
    }
    return false;
  }

 private:
  struct Lead {
    Box box;
    double value;  ///< At its middle.
  };

  /// Cells grow with their distance from the window.
  double middle(const Range& range, int axis) const {
    const double low = window_.low[axis];
    const double high = window_.high[axis];
    const double found = range.lo >= high  ? low + std::sqrt((range.lo - low) * (range.hi - low))
                         : range.hi <= low ? high - std::sqrt((high - range.lo) * (high - range.hi))
                         : range.lo < low  ? low
                         : range.hi > high ? high
                                           : range.centre();
    return std::clamp(found, range.lo, range.hi);
  }

  std::array<Box, lanes> split(const Box& box) const {
    std::array<Box, lanes> parts{box};
    for (int count = 1; count < lanes; count *= 2) {
      for (int i = 0; i < count; ++i) {
        const auto widths = array_of<3>(
            [&](int axis) { return (parts[i][axis].hi - parts[i][axis].lo) / window_.side(axis); });
        const auto axis = static_cast<int>(std::ranges::max_element(widths) - widths.begin());
        parts[count + i] = parts[i];
        parts[i][axis].hi = parts[count + i][axis].lo = middle(parts[i][axis], axis);
      }
    }
    return parts;
  }

  /// True if the middle of a part of the box is inside. Else it lists the parts that may not be
  /// empty.
  bool follow(const Box& box, std::vector<Lead>& leads) {
    const std::array<Box, lanes> parts = split(box);
    std::array<field::Row<double>, 3> middles;
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = 0; i < lanes; ++i) middles[axis][i] = middle(parts[i][axis], axis);
    }
    const double* values =
        evaluator_.run({{{middles[0].data()}, {middles[1].data()}, {middles[2].data()}}}, 1)[0];
    bounds_.run(tape_, parts);
    for (int i = 0; i < lanes; ++i) {
      if (values[i] < 0) return true;
      if (!bounds_.range(i).is_outside())
        leads.push_back({parts[i], field::lesser(values[i], field::infinity<double>)});
    }
    return false;
  }

  field::Tape tape_;
  Region window_;
  std::size_t beam_;  ///< How many cells go on to the next round.
  field::Bounds<double> bounds_;
  field::Evaluator<double> evaluator_;
};

}  // namespace

bool is_cut_off(const field::Formula& formula, const Region& window) {
  const Box own = array_of<3>([&](int axis) { return Range{window.low[axis], window.high[axis]}; });
  std::vector<Box> skin;
  std::vector<Box> beyond;
  Box covered = own;
  for (int axis = 0; axis < 3; ++axis) {
    const double side = window.side(axis);
    const Range near = own[axis].widened(1e-9 * side + 0x1p-50 * own[axis].magnitude());
    const Range far = near.widened(furthest_search * std::max(side, 1.0));
    for (const double face : {near.lo, near.hi}) skin.emplace_back(own)[axis] = {face, face};
    beyond.emplace_back(covered)[axis] = {far.lo, near.lo};
    beyond.emplace_back(covered)[axis] = {near.hi, far.hi};
    covered[axis] = far;
  }
  const field::Formula lowered = field::lower(formula, field::Goal::sign);
  Seeker seeker(lowered.nodes, window);
  return seeker.finds_inside(skin) || seeker.finds_inside(beyond);
}

}  // namespace ochre::solid
