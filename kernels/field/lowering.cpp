#include "kernels/field/lowering.hpp"

#include <algorithm>

namespace ochre::field {
namespace {

constexpr NodeId unplaced = ~NodeId{0};

/// The nodes that `result` needs, depth first. The operand with the longest history goes first, so
/// that a chain keeps one value waiting whichever way it leans.
std::vector<Node> in_order(const std::vector<Node>& nodes, NodeId result) {
  std::vector<NodeId> depth(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    for (const NodeId operand : nodes[id].operands())
      depth[id] = std::max(depth[id], depth[operand] + 1);
  }
  std::vector<Node> ordered;
  ordered.reserve(nodes.size());
  std::vector<NodeId> place(nodes.size(), unplaced);
  for (std::vector<NodeId> path{result}; !path.empty();) {
    const Node& node = nodes[path.back()];
    NodeId next = unplaced;
    for (const NodeId operand : node.operands()) {
      if (place[operand] == unplaced && (next == unplaced || depth[operand] > depth[next]))
        next = operand;
    }
    if (next != unplaced) {
      path.push_back(next);
      continue;
    }
    place[path.back()] = static_cast<NodeId>(ordered.size());
    for (NodeId& operand : ordered.emplace_back(node).operands()) operand = place[operand];
    path.pop_back();
  }
  return ordered;
}

std::vector<Node> without_solids(std::vector<Node> nodes) {
  const auto distance = [&](NodeId id) { return nodes[id].is<op::Solid>() ? nodes[id].in[0] : id; };
  for (Node& node : nodes) {
    for (NodeId& operand : node.operands()) operand = distance(operand);
  }
  return in_order(nodes, distance(static_cast<NodeId>(nodes.size() - 1)));
}

/// Whether each node is a min whose only use is by a min, or the same for max.
std::vector<bool> inner_links(const std::vector<Node>& nodes) {
  std::vector<bool> is_inner(nodes.size());
  std::vector<bool> is_used(nodes.size());
  for (const Node& node : nodes) {
    for (const NodeId operand : node.operands()) {
      is_inner[operand] =
          !is_used[operand] && node.is<op::Min, op::Max>() && nodes[operand].code == node.code;
      is_used[operand] = true;
    }
  }
  return is_inner;
}

/// Appends a balanced tree of one operation over `terms`. Neighbours stay together, as they are
/// often neighbours in space.
NodeId append_tree(std::vector<Node>& nodes, Opcode code, std::span<const NodeId> terms) {
  if (terms.size() == 1) return terms[0];
  const NodeId left = append_tree(nodes, code, terms.first(terms.size() / 2));
  const NodeId right = append_tree(nodes, code, terms.subspan(terms.size() / 2));
  nodes.push_back({.code = code, .in = {left, right}});
  return static_cast<NodeId>(nodes.size() - 1);
}

std::vector<Node> balanced(const std::vector<Node>& nodes) {
  const std::vector<bool> is_inner = inner_links(nodes);
  std::vector<Node> trees;
  trees.reserve(nodes.size());
  std::vector<NodeId> place(nodes.size());
  std::vector<NodeId> terms;
  std::vector<NodeId> waiting;
  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (is_inner[id]) continue;
    if (!nodes[id].is<op::Min, op::Max>()) {
      place[id] = static_cast<NodeId>(trees.size());
      for (NodeId& operand : trees.emplace_back(nodes[id]).operands()) operand = place[operand];
      continue;
    }
    terms.clear();
    for (waiting.push_back(id); !waiting.empty();) {
      const NodeId link = waiting.back();
      waiting.pop_back();
      if (link == id || is_inner[link]) {
        waiting.insert(waiting.end(), {nodes[link].in[1], nodes[link].in[0]});
      } else {
        terms.push_back(place[link]);
      }
    }
    place[id] = append_tree(trees, nodes[id].code, terms);
  }
  return in_order(trees, place.back());
}

/// The result's sign follows from signs alone through the boolean tree at the top of a formula.
void mark_signs(std::vector<Node>& nodes) {
  for (Node& node : nodes) node.is_sign_enough = true;
  for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
    if (node->is_sign_enough && node->is<op::Min, op::Max, op::Negate, op::Below, op::AtMost>())
      continue;
    for (const NodeId operand : node->operands()) nodes[operand].is_sign_enough = false;
  }
}

}  // namespace

Formula lower(const Formula& formula, Goal goal) {
  Formula lowered{balanced(without_solids(formula.nodes)), formula.procedures};
  if (goal == Goal::sign) mark_signs(lowered.nodes);
  return lowered;
}

}  // namespace ochre::field
