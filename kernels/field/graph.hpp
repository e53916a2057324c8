// Builds formulas. Equal parts are made once, and parts that are constant are worked out at once.
#pragma once

#include <cstddef>
#include <optional>
#include <unordered_map>

#include "kernels/field/formula.hpp"

namespace ochre::field {

/// Its functions throw std::invalid_argument past these limits.
class Graph {
 public:
  static constexpr std::size_t most_nodes = 1'000'000;
  /// Counts the nodes that were asked for again, too.
  static constexpr std::size_t most_steps = 12'000'000;

  /// These exist from the start.
  static constexpr std::array<NodeId, 3> coordinates{0, 1, 2};

  Graph();

  /// For work on the formula that makes no node.
  void count_step();

  NodeId constant(double number);
  template <class Operation, class... Ids>
  requires(sizeof...(Ids) == Operation::arity) NodeId make(Ids... operands) {
    return make({.code = opcode_of<Operation>, .in = {operands...}});
  }
  NodeId make(Node node);
  NodeId call(std::shared_ptr<const Procedure> procedure, const std::array<NodeId, 3>& at);

  /// `field`, with these in place of x, y and z.
  NodeId substitute(NodeId field, const std::array<NodeId, 3>& at);
  /// The same for a finished formula.
  NodeId include(const Formula& formula, const std::array<NodeId, 3>& at = coordinates);

  std::optional<double> number(NodeId id) const;
  /// The nodes that `result` needs.
  Formula formula(NodeId result) const;

 private:
  struct Same {
    std::size_t operator()(const Node& node) const;
    bool operator()(const Node& a, const Node& b) const;
  };

  std::vector<Node> needed_by(NodeId result) const;
  NodeId replay(Tape nodes, const std::array<NodeId, 3>& at);
  std::optional<double> folded(const Node& node) const;
  std::optional<NodeId> simplified(const Node& node);
  std::optional<NodeId> as_length(NodeId sum);

  Formula all_;
  std::unordered_map<Node, NodeId, Same, Same> ids_;
  std::size_t steps_ = 0;
};

/// The formula with this value in place of z.
Formula sliced(const Formula& formula, double z);

}  // namespace ochre::field
