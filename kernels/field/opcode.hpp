// Operations as numbers that a tape can hold, and the way back from a number to its operation.
#pragma once

#include <cstdint>

#include "kernels/field/operations.hpp"

namespace ochre::field {

/// An operation's place in op::All.
enum class Opcode : std::uint8_t {};

/// Calls `use` with the operation.
template <class Use>
constexpr void with_operation(Opcode code, const Use& use) {
  [&]<std::size_t... i>(std::index_sequence<i...>) {
    (void)((code == Opcode{i} && (use(std::tuple_element_t<i, op::All>{}), true)) || ...);
  }
  (std::make_index_sequence<std::tuple_size_v<op::All>>{});
}

template <class Operation>
inline constexpr Opcode opcode_of = []<class... Each>(std::type_identity<std::tuple<Each...>>) {
  std::uint8_t place = 0;
  (void)((std::same_as<Operation, Each> || (++place, false)) || ...);
  return Opcode{place};
}(std::type_identity<op::All>{});

inline int arity_of(Opcode code) {
  static constexpr auto arities =
      std::apply([](auto... each) { return std::array{each.arity...}; }, op::All{});
  return arities[static_cast<std::size_t>(code)];
}

/// Calls `use(operand(0), ...)`, with as many operands as the operation takes.
template <class Operation, class Operand, class Use>
auto with_operands(const Operand& operand, const Use& use) {
  return [&]<int... i>(std::integer_sequence<int, i...>) { return use(operand(i)...); }
  (std::make_integer_sequence<int, Operation::arity>{});
}

template <class Operation, class Operand>
auto result_of(const Operand& operand) {
  return with_operands<Operation>(operand, [](const auto&... in) { return Operation::of(in...); });
}

}  // namespace ochre::field
