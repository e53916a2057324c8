#include "kernels/field/derivatives.hpp"

namespace ochre::field {
namespace {

using Range = Interval<double>;

bool is_zero(double a) { return a == 0; }
bool is_zero(const Range& a) { return a.lo == 0 && a.is_single(); }

/// The chain rule. Zero times anything is zero here, so that neither sqrt(0) of a flat operand nor
/// a branch that is not taken spoils the gradient.
template <class T, std::size_t count, class Operand>
Jet<T> chained(const T& value, const std::array<T, count>& partials, const Operand& operand) {
  Jet<T> jet{value, {}};
  for (std::size_t i = 0; i < count; ++i) {
    if (is_zero(partials[i])) continue;
    for (int axis = 0; axis < 3; ++axis) {
      const T& slope = operand(i).gradient[axis];
      if (!is_zero(slope)) jet.gradient[axis] = jet.gradient[axis] + partials[i] * slope;
    }
  }
  return jet;
}

/// For an operation that passes on one operand's gradient, whose hull is tighter than their sum.
template <std::size_t count, class Operand>
Jet<Range> blended(const Range& value, const std::array<Range, count>& partials,
                   const Operand& operand) {
  constexpr Range empty{infinity<double>, -infinity<double>};
  Jet<Range> jet{value, {empty, empty, empty}};
  for (std::size_t i = 0; i < count; ++i) {
    for (int axis = 0; axis < 3 && !is_zero(partials[i]); ++axis)
      jet.gradient[axis] = jet.gradient[axis].joined(operand(i).gradient[axis]);
  }
  return jet;
}

template <class Operand>
Jet<double> called(const Procedure& procedure, double /*type*/, const Operand& operand) {
  const Dual<3> found =
      procedure.with_gradient({operand(0).value, operand(1).value, operand(2).value});
  return chained(found.value, found.slopes, operand);
}

template <class Operand>
Jet<Range> called(const Procedure& procedure, Range /*type*/, const Operand& operand) {
  const Range value = procedure.range(operand(0).value, operand(1).value, operand(2).value);
  const Range slope{-procedure.limits.steepest, procedure.limits.steepest};
  return chained(value, std::array{slope, slope, slope}, operand);
}

}  // namespace

template <class T>
std::span<const Jet<T>> Derivatives<T>::run(Tape tape, std::span<const std::array<T, 3>> places) {
  const std::size_t count = places.size();
  if (jets_.size() < tape.size() * count) jets_.resize(tape.size() * count);
  for (std::size_t id = 0; id < tape.size(); ++id) {
    const Node& node = tape[id];
    with_operation(node.code, [&]<class Operation>(Operation) {
      for (std::size_t lane = 0; lane < count; ++lane) {
        Jet<T>& jet = jets_[id * count + lane];
        [[maybe_unused]] const auto operand = [&](std::size_t i) -> const Jet<T>& {
          return jets_[node.in[i] * count + lane];
        };
        if constexpr (op::Arithmetic<Operation>) {
          jet = with_operands<Operation>(operand, [&](const auto&... in) {
            const T value = Operation::of(in.value...);
            const auto partials = Operation::partials(value, in.value...);
            if constexpr (Operation::blends && std::same_as<T, Range>) {
              return blended(value, partials, operand);
            } else {
              return chained(value, partials, operand);
            }
          });
        } else if constexpr (std::same_as<Operation, op::Call>) {
          jet = called(*node.procedure, T{}, operand);
        } else if constexpr (std::same_as<Operation, op::Constant>) {
          jet = {op::exactly<T>(node.number), {}};
        } else if constexpr (Operation::arity == 0) {
          jet = {places[lane][Operation::axis], {}};
          jet.gradient[Operation::axis] = op::exactly<T>(1);
        }
      }
    });
  }
  return std::span(jets_).subspan((tape.size() - 1) * count, count);
}

template class Derivatives<double>;
template class Derivatives<Range>;

}  // namespace ochre::field
