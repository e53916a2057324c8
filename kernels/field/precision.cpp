#include "kernels/field/precision.hpp"

#include <algorithm>

#include "kernels/field/evaluator.hpp"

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

/// About the least size, other than zero, that a node has at a sample. It is zero if a float would
/// underflow, until a sum with a larger term makes that harmless.
double faintest(const Node& node, const Range& range, std::span<const Range> ranges,
                std::span<const double> faint, int steps) {
  const auto [a, b, c] = node.in;
  const double step = (range.hi - range.lo) / steps / 2;
  double size = HUGE_VAL;
  if (node.is<op::Multiply, op::Square>()) {
    size = faint[a] * faint[node.is<op::Square>() ? a : b];
  } else if (node.is<op::Divide>()) {
    size = faint[a] / std::min(ranges[b].magnitude(), 1e18);
  } else if (node.is<op::Exp>()) {
    size = range.lo;
  } else if (node.is<op::Add, op::Subtract>()) {
    size = std::min(std::max(faint[a], faint[b]), step);
  } else if (node.is<op::X, op::Y, op::Z, op::Call, op::Cos, op::Floor>()) {
    size = step;
  } else {
    for (const NodeId operand : node.operands()) size = std::min(size, faint[operand]);
  }
  if (range.lo == range.hi) return range.lo == 0 ? 1 : std::abs(range.lo);
  size = std::max({size, range.lo, -range.hi});
  return size > 1e-34 ? size : 0;
}

bool ranges_suit_floats(Tape tape, const Box<double>& box, int steps) {
  std::vector<Range> ranges;
  ranges.reserve(tape.size());
  std::vector<double> faint;
  faint.reserve(tape.size());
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
    if (!is_exact && !(fits_float(range) && keeps_detail(range, steps))) return false;
    if (std::ranges::any_of(node.operands(), is_far)) return false;
    if (node.is<op::Exp>() && std::isinf(range.hi)) return false;
    const bool magnifies =
        node.is<op::Log, op::Divide, op::Atan2, op::Floor, op::Below, op::AtMost, op::Select>();
    if (magnifies && faint[node.in[node.is<op::Divide>() ? 1 : 0]] == 0) return false;
    faint.push_back(faintest(node, range, ranges, faint, steps));
    ranges.push_back(range);
  }
  return faint.back() > 0;
}

constexpr int probe_rows = 4;
constexpr int probes = probe_rows * lanes;

/// At points that are floats, and are spread evenly but on no lattice.
template <class Real>
std::array<double, probes> probed(Tape tape, const Box<double>& box) {
  // Powers of 1 / r, where r^4 = r + 1.
  constexpr Triple strides{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
  Evaluator<Real> evaluator;
  evaluator.load(tape);
  std::array<double, probes> values{};
  const int rows = evaluator.modest_rows() < probe_rows ? 1 : probe_rows;
  for (int first = 0; first < probes; first += rows * lanes) {
    std::array<std::array<Real, probes>, 3> at{};
    for (int axis = 0; axis < 3; ++axis) {
      for (int i = 0; i < rows * lanes; ++i) {
        const double turns = (first + i + 1) * strides[axis];
        at[axis][i] = static_cast<float>(box[axis].lo + (turns - std::floor(turns)) *
                                                            (box[axis].hi - box[axis].lo));
      }
    }
    const Rows<Real> found =
        evaluator.run({{{at[0].data()}, {at[1].data()}, {at[2].data()}}}, rows);
    for (int i = 0; i < rows * lanes; ++i) values[first + i] = found[i / lanes][i % lanes];
  }
  return values;
}

/// Intervals show neither cancellation nor underflow in a part of the box, but a trial does.
bool probes_agree(Tape tape, const Box<double>& box) {
  const std::array<double, probes> rough = probed<float>(tape, box);
  const std::array<double, probes> fine = probed<double>(tape, box);
  auto sizes =
      array_of<probes>([&](int i) { return std::isfinite(fine[i]) ? std::abs(fine[i]) : 0; });
  std::ranges::nth_element(sizes, sizes.begin() + probes / 2);
  const double usual = sizes[probes / 2] + hair;
  return std::ranges::equal(rough, fine, [&](double a, double b) {
    if (!std::isfinite(b)) return a == b || (std::isnan(a) && std::isnan(b));
    return (a < 0) == (b < 0) && std::abs(a - b) <= (std::abs(b) + usual) / 256;
  });
}

}  // namespace

Precision precision_for(Tape tape, const Box<double>& box, int steps) {
  return ranges_suit_floats(tape, box, steps) && probes_agree(tape, box) ? Precision::floats
                                                                         : Precision::doubles;
}

}  // namespace ochre::field
