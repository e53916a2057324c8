// A function of x, y and z, as a list of operations in which each uses only earlier ones.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/field/opcode.hpp"
#include "kernels/field/procedure.hpp"

namespace ochre::field {

/// A place in a list of nodes.
using NodeId = std::uint32_t;

struct Node {
  Opcode code{};
  /// Nothing but the sign of its value is used. Set by lowering.
  bool is_sign_enough = false;
  std::array<NodeId, 3> in{};
  double number = 0;                     ///< Of a constant.
  const Procedure* procedure = nullptr;  ///< Of a call.

  template <class... Operations>
  bool is() const {
    return (... || (code == opcode_of<Operations>));
  }
  std::span<const NodeId> operands() const { return std::span(in).first(arity_of(code)); }
  std::span<NodeId> operands() { return std::span(in).first(arity_of(code)); }
};

/// Nodes in the order of evaluation. The last is the result.
using Tape = std::span<const Node>;

/// A point is inside where the value is negative.
struct Formula {
  std::vector<Node> nodes;
  std::vector<std::shared_ptr<const Procedure>> procedures;  ///< Keeps those of `nodes` alive.
};

}  // namespace ochre::field
