// What a formula's expressions stand for, and what its operators make of them.
#pragma once

#include <string_view>

#include "kernels/field/graph.hpp"

namespace ochre::formula {

using field::NodeId;

/// A number that varies over space, or a condition. A condition is a field too: negative where it
/// holds, and never zero or NaN. So `and`, `or` and `not` are max, min and minus, and a comparison
/// keeps the margin by which it holds.
struct Term {
  NodeId id = 0;
  bool is_condition = false;
  /// If it is the brush of a stroke: that stroke's number, from 1.
  int stroke = 0;
};

/// Its functions throw std::invalid_argument for what makes no sense.
class Algebra {
 public:
  field::Graph graph;

  Term constant(double value) { return {graph.constant(value)}; }
  Term literal(std::string_view digits);
  /// A condition counts as 1 where it holds, and as 0 elsewhere.
  NodeId number(Term term);
  /// A number holds where it is negative, so that a shape is the condition of being inside it.
  NodeId truth(Term term);
  /// For what must not vary over space. `role` names it in the error.
  double fixed(Term term, std::string_view role);
  /// Forgives rounding, as in `log2(256)` or `100 * 1.1`.
  std::int64_t whole(Term term, std::string_view role, std::int64_t least, std::int64_t most);

  /// Signs are in lower case.
  Term prefixed(std::string_view sign, Term operand);
  Term combined(std::string_view sign, Term left, Term right);
  Term compared(std::string_view sign, Term left, Term right);

 private:
  NodeId power(NodeId base, NodeId exponent);
  NodeId real_power(NodeId base, NodeId exponent);
  NodeId modulo(NodeId value, NodeId period);
};

}  // namespace ochre::formula
