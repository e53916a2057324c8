#include "kernels/field/derivatives.hpp"

#include "kernels/vectorized.hpp"

namespace ochre::field {
namespace {

// Nothing here branches on a value, so that loops over lanes vectorise. For the same reason some
// structs are not const: GCC 12 would keep them in memory.

bool is_zero(double a) { return a == 0; }
template <class R>
bool is_zero(const Interval<R>& a) {
  return (a.lo == 0) & (a.hi == 0) & a.is_defined();
}

double unless(bool is_dropped, double a, double instead) { return is_dropped ? instead : a; }
template <class R>
Interval<R> unless(bool is_dropped, const Interval<R>& a, const Interval<R>& instead) {
  return {is_dropped ? instead.lo : a.lo, is_dropped ? instead.hi : a.hi,
          is_dropped ? instead.doubt : a.doubt};
}

/// The edge of a region of NaN is a jump.
double where_defined(double slope, double /*value*/) { return slope; }
template <class R>
Interval<R> where_defined(const Interval<R>& slope, const Interval<R>& value) {
  return slope.provided(value.is_defined());
}

/// The chain rule. Zero times anything is zero here, so that neither sqrt(0) of a flat operand nor
/// a branch that is not taken spoils the gradient.
template <class T, std::size_t count>
T chained(const std::array<T, count>& partials, const std::array<T, count>& slopes) {
  return [&]<std::size_t... i>(std::index_sequence<i...>) {
    return (... + unless(is_zero(partials[i]) | is_zero(slopes[i]), partials[i] * slopes[i], T{}));
  }
  (std::make_index_sequence<count>{});
}

/// For an operation that passes on one operand's slope, whose hull is tighter than their sum.
template <class R, std::size_t count>
Interval<R> blended(const std::array<Interval<R>, count>& partials,
                    const std::array<Interval<R>, count>& slopes) {
  // The choice is between the last two operands.
  constexpr std::size_t a = count - 2;
  constexpr std::size_t b = count - 1;
  return unless(is_zero(partials[a]), slopes[a], slopes[b])
      .joined(unless(is_zero(partials[b]), slopes[b], slopes[a]));
}

template <class Operation, class... Each>
concept OneOf = (... || std::same_as<Operation, Each>);

/// An operation's derivative along one direction, from its operands' values and derivatives.
template <class Operation, class T, class Value, class Slope>
T slope_of(const T& result, const Value& value, const Slope& slope) {
  if constexpr (OneOf<Operation, op::Negate, op::Add, op::Subtract>) {
    return where_defined(result_of<Operation>(slope), result);
  } else {
    auto partials = with_operands<Operation>(
        value, [&](const auto&... in) { return Operation::partials(result, in...); });
    if constexpr (Operation::blends && !op::Number<T>) {
      return where_defined(blended(partials, array_of<Operation::arity>(slope)), result);
    } else {
      return where_defined(chained(partials, array_of<Operation::arity>(slope)), result);
    }
  }
}

/// A procedure changes no faster than its greatest slope, times the speed of its argument.
template <class R, class Slope>
Interval<R> slope_of_call(const Procedure& procedure, const Interval<R>& result,
                          const Slope& slope) {
  Interval<R> speed = result_of<op::Length<3>>(slope);
  const R most = speed.hi == 0 ? 0 : speed.hi * R(procedure.limits.steepest);
  return where_defined(Interval<R>{-most, most, speed.doubt}, result);
}

template <class Operation, class Operand>
auto applied(const Operand& operand) {
  const auto value = [&](int i) { return operand(i).value; };
  auto result = result_of<Operation>(value);
  const auto along = [&](int axis) {
    return slope_of<Operation>(result, value, [&](int i) { return operand(i).gradient[axis]; });
  };
  return Jet<decltype(result)>{result, {along(0), along(1), along(2)}};
}

template <class Operand>
Jet<double> called(const Procedure& procedure, double /*type*/, const Operand& operand) {
  const Dual<3> found =
      procedure.with_gradient({operand(0).value, operand(1).value, operand(2).value});
  return {found.value, array_of<3>([&](int axis) {
            return chained(found.slopes,
                           array_of<3>([&](int i) { return operand(i).gradient[axis]; }));
          })};
}

template <class Operand>
auto called(const Procedure& procedure, Interval<double> /*type*/, const Operand& operand) {
  const auto value = procedure.range(operand(0).value, operand(1).value, operand(2).value);
  return Jet<Interval<double>>{
      value, array_of<3>([&](int axis) {
        return slope_of_call(procedure, value, [&](int i) { return operand(i).gradient[axis]; });
      })};
}

/// One node's jet at one place.
template <class Operation, class T, class Operand>
Jet<T> jet_of(const Node& node, const std::array<T, 3>& place, const Operand& operand) {
  if constexpr (op::Arithmetic<Operation>) {
    return applied<Operation>(operand);
  } else if constexpr (std::same_as<Operation, op::Call>) {
    return called(*node.procedure, T{}, operand);
  } else if constexpr (requires { Operation::axis; }) {
    return {place[Operation::axis],
            array_of<3>([](int axis) { return op::exactly<T>(axis == Operation::axis); })};
  } else {
    return {op::exactly<T>(node.number), {}};
  }
}

Jet<double> lane_of(const Jet<Row<double>>& row, int lane) {
  return {row.value[lane], {row.gradient[0][lane], row.gradient[1][lane], row.gradient[2][lane]}};
}

void run_rows(Tape tape, std::span<const Triple> points, Jet<Row<double>>* rows) {
  std::array<Row<double>, 3> at{};
  const auto count = static_cast<int>(points.size());
  for (int lane = 0; lane < count; ++lane) {
    for (int axis = 0; axis < 3; ++axis) at[axis][lane] = points[lane][axis];
  }
  vectorized([=, &at] {
    for (std::size_t id = 0; id < tape.size(); ++id) {
      with_operation(tape[id].code, [&, node = tape[id]]<class Operation>(Operation) {
        const auto fill = [&](int lane) {
          Jet<double> jet =
              jet_of<Operation>(node, Triple{at[0][lane], at[1][lane], at[2][lane]},
                                [&](int i) { return lane_of(rows[node.in[i]], lane); });
          rows[id].value[lane] = jet.value;
          rows[id].gradient[0][lane] = jet.gradient[0];
          rows[id].gradient[1][lane] = jet.gradient[1];
          rows[id].gradient[2][lane] = jet.gradient[2];
        };
        if constexpr (std::same_as<Operation, op::Call>) {
          for (int lane = 0; lane < count; ++lane) fill(lane);
        } else {
          for_lanes(fill);
        }
      });
    }
  });
}

}  // namespace

template <class T>
std::span<const Jet<T>> Derivatives<T>::run(Tape tape, std::span<const std::array<T, 3>> places) {
  const std::size_t count = places.size();
  if constexpr (std::same_as<T, double>) {
    if (count > 2) {
      if (rows_.size() < tape.size()) rows_.resize(tape.size());
      run_rows(tape, places, rows_.data());
      jets_.resize(lanes);
      for (int lane = 0; lane < lanes; ++lane) jets_[lane] = lane_of(rows_[tape.size() - 1], lane);
      return std::span(jets_).first(count);
    }
  }
  if (jets_.size() < tape.size() * count) jets_.resize(tape.size() * count);
  for (std::size_t id = 0; id < tape.size(); ++id) {
    const Node& node = tape[id];
    with_operation(node.code, [&]<class Operation>(Operation) {
      for (std::size_t lane = 0; lane < count; ++lane) {
        jets_[id * count + lane] = jet_of<Operation>(
            node, places[lane], [&](int i) -> auto& { return jets_[node.in[i] * count + lane]; });
      }
    });
  }
  return std::span(jets_).subspan((tape.size() - 1) * count, count);
}

template <class Real>
const IntervalRow<Real>& Slopes<Real>::run(Tape tape, const Bounds<Real>& bounds,
                                           const std::array<IntervalRow<Real>, 3>& directions) {
  if (slopes_.size() < tape.size()) slopes_.resize(tape.size());
  vectorized([tape, &bounds, &directions, slopes = slopes_.data()] {
    for (NodeId id = 0; id < tape.size(); ++id) {
      with_operation(tape[id].code, [&, node = tape[id]]<class Operation>(Operation) {
        for_lanes([&](int lane) {
          [[maybe_unused]] const auto value = [&](int i) { return bounds.range(lane, node.in[i]); };
          [[maybe_unused]] const auto slope = [&](int i) { return slopes[node.in[i]][lane]; };
          Interval<Real> result = bounds.range(lane, id);
          if constexpr (op::Arithmetic<Operation>) {
            slopes[id].set(lane, slope_of<Operation>(result, value, slope));
          } else if constexpr (std::same_as<Operation, op::Call>) {
            slopes[id].set(lane, slope_of_call(*node.procedure, result, slope));
          } else if constexpr (requires { Operation::axis; }) {
            slopes[id].set(lane, directions[Operation::axis][lane]);
          } else {
            slopes[id].set(lane, {0, 0});
          }
        });
      });
    }
  });
  return slopes_[tape.size() - 1];
}

template class Derivatives<double>;
template class Derivatives<Interval<double>>;
template class Slopes<float>;
template class Slopes<double>;

}  // namespace ochre::field
