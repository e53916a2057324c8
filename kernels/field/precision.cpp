#include "kernels/field/precision.hpp"

#include <algorithm>

namespace ochre::field {
namespace {

using Range = Interval<double>;

bool fits_float(const Range& range) {
  const double size = range.magnitude();
  return size == 0 || std::isinf(size) || (size > 1e-18 && size < 1e18);
}

bool keeps_detail(const Range& range, int steps) {
  constexpr double floats_a_step = 64;
  const double width = range.hi - range.lo;
  return !(width > 0 && width < floats_a_step * steps * range.magnitude() * epsilon<float> / 2);
}

double float_reach(const Node& node) {
  if (node.is<op::Call>()) return node.procedure->limits.float_reach;
  return node.is<op::Sin, op::Cos, op::Floor>() ? unit_float_reach : HUGE_VAL;
}

}  // namespace

Precision precision_for(Tape tape, const Box<double>& box, int steps) {
  std::vector<Range> ranges;
  ranges.reserve(tape.size());
  for (const Node& node : tape) {
    const auto operand = [&](int i) { return ranges[node.in[i]]; };
    Range range = Range::of(node.number);
    with_operation(node.code, [&]<class Operation>(Operation) {
      if constexpr (op::Arithmetic<Operation>) {
        range = result_of<Operation>(operand);
      } else if constexpr (std::same_as<Operation, op::Call>) {
        range = node.procedure->range(operand(0), operand(1), operand(2));
      } else if constexpr (requires { Operation::axis; }) {
        range = box[Operation::axis];
      }
    });
    const auto is_far = [&](NodeId id) { return ranges[id].magnitude() > float_reach(node); };
    const bool is_exact = node.is<op::Min, op::Max, op::Select, op::Join, op::Negate, op::Abs,
                                  op::Below, op::AtMost>();
    if (!is_exact && !(fits_float(range) && keeps_detail(range, steps))) return Precision::doubles;
    if (std::ranges::any_of(node.operands(), is_far)) return Precision::doubles;
    ranges.push_back(range);
  }
  return Precision::floats;
}

}  // namespace ochre::field
