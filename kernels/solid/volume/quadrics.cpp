#include "kernels/solid/volume/quadrics.hpp"

#include <algorithm>
#include <stdexcept>

#include "kernels/field/graph.hpp"

namespace ochre::solid {
namespace {

namespace op = field::op;
using field::Node;
using field::NodeId;

/// The degree of anything that is not a polynomial of degree two or less.
constexpr int too_high = 3;

struct Polynomial {
  NodeId id = 0;  ///< In the new formula.
  int degree = too_high;
  bool is_never_negative = false;
};

/// A multiple of a node of the old formula.
struct Term {
  NodeId id;
  double factor;
};

/// The terms and the rest add up to less than zero, or if it is closed, to zero at most.
struct Inequality {
  std::vector<Term> terms;
  Polynomial rest;
  bool is_closed = false;

  Inequality with(NodeId id, double factor) const {
    Inequality longer = *this;
    longer.terms.push_back({id, factor});
    return longer;
  }
};

class Rewriter {
 public:
  explicit Rewriter(field::Tape nodes) : nodes_(nodes), steps_left_(4096 + 16 * std::ssize(nodes)) {
    polynomials_.reserve(nodes.size());
    for (const Node& node : nodes) polynomials_.push_back(as_polynomial(node));
  }

  /// Chains of unions can be far deeper than the stack, so nothing here recurses.
  std::optional<field::Formula> run() {
    const Inequality nothing{.terms = {}, .rest = {graph_.constant(0), 0}};
    parts_.push_back({nothing.with(static_cast<NodeId>(nodes_.size() - 1), 1)});
    for (std::size_t done = 0; done < parts_.size();) {  // The list grows meanwhile.
      if (!take_apart(done++)) return std::nullopt;
    }
    for (auto part = parts_.rbegin(); part != parts_.rend(); ++part) {
      if (part->halves == 0) continue;
      const NodeId first = parts_[part->halves].made;
      const NodeId second = parts_[part->halves + 1].made;
      part->made = part->needs_both ? graph_.make<op::Max>(first, second)
                                    : graph_.make<op::Min>(first, second);
    }
    return graph_.formula(parts_[0].made);
  }

 private:
  struct Part {
    Inequality inequality;
    std::size_t halves = 0;  ///< The first of the two parts that it became, if it did.
    bool needs_both = false;
    NodeId made = 0;
  };

  std::optional<double> number(NodeId id) const {
    return polynomials_[id].degree == 0 ? graph_.number(polynomials_[id].id) : std::nullopt;
  }

  Polynomial as_polynomial(Node node) {
    const auto operand = [&](int i) { return polynomials_[node.in[i]]; };
    Polynomial made;
    if (node.is<op::Constant>() && std::isfinite(node.number)) {
      made = {.degree = 0, .is_never_negative = node.number >= 0};
    } else if (node.is<op::X, op::Y, op::Z>()) {
      made.degree = 1;
    } else if (node.is<op::Negate>()) {
      made.degree = operand(0).degree;
    } else if (node.is<op::Square>()) {
      made = {.degree = 2 * operand(0).degree, .is_never_negative = true};
    } else if (node.is<op::Add, op::Subtract, op::Multiply>() ||
               (node.is<op::Divide>() && number(node.in[1]).value_or(0) != 0)) {
      made.degree = node.is<op::Multiply>() ? operand(0).degree + operand(1).degree
                                            : std::max(operand(0).degree, operand(1).degree);
      made.is_never_negative =
          !node.is<op::Subtract>() && operand(0).is_never_negative && operand(1).is_never_negative;
    }
    if (made.degree >= too_high) return {};
    for (NodeId& each : node.operands()) each = polynomials_[each].id;
    made.id = graph_.make(node);
    return made;
  }

  /// a + factor * b
  Polynomial sum(const Polynomial& a, double factor, const Polynomial& b) {
    const NodeId size = graph_.make<op::Multiply>(graph_.constant(std::abs(factor)), b.id);
    return {factor < 0 ? graph_.make<op::Subtract>(a.id, size) : graph_.make<op::Add>(a.id, size),
            std::max(a.degree, b.degree)};
  }

  /// What a length or a root is the root of, if that is a polynomial which gives no NaN.
  std::optional<Polynomial> radicand(const Node& node) {
    if (node.is<op::Sqrt>() && polynomials_[node.in[0]].is_never_negative)
      return polynomials_[node.in[0]];
    if (!node.is<op::Length<2>, op::Length<3>>()) return std::nullopt;
    Polynomial squares{graph_.constant(0), 2};
    for (const NodeId operand : node.operands()) {
      if (polynomials_[operand].degree > 1) return std::nullopt;
      squares = sum(squares, 1, {graph_.make<op::Square>(polynomials_[operand].id), 2});
    }
    return squares;
  }

  /// Moves what it can of a term into the rest, or replaces it by simpler terms.
  bool unfold(const Term& term, Inequality& into) {
    const auto [id, factor] = term;
    const Node& node = nodes_[id];
    const auto [a, b, c] = node.in;
    auto& [terms, rest, is_closed] = into;
    const bool is_alone = terms.empty() && graph_.number(rest.id) == 0.0;
    if (polynomials_[id].degree < too_high) {
      rest = sum(rest, factor, polynomials_[id]);
    } else if (node.is<op::Negate>()) {
      terms.push_back({a, -factor});
    } else if (node.is<op::Add, op::Subtract>()) {
      // Polynomials go last, to be taken first.
      std::array<Term, 2> both{{{a, factor}, {b, node.is<op::Add>() ? factor : -factor}}};
      if (polynomials_[a].degree < too_high) std::swap(both[0], both[1]);
      terms.insert(terms.end(), both.begin(), both.end());
    } else if (node.is<op::Multiply>() && (number(a) || number(b))) {
      terms.push_back({number(a) ? b : a, factor * number(a).value_or(number(b).value_or(0))});
    } else if (const std::optional<double> divisor = number(b); divisor && node.is<op::Divide>()) {
      terms.push_back({a, factor / *divisor});
    } else if (node.is<op::Below, op::AtMost>()) {
      if (is_alone) is_closed = node.is<op::AtMost>() == (factor > 0);
      terms.push_back({a, factor});
    } else if (node.is<op::Solid>()) {
      terms.push_back({is_alone ? b : a, factor});
    } else {
      return false;
    }
    return true;
  }

  /// Makes the part a quadric, or two new parts. False if it can be neither.
  bool take_apart(std::size_t part) {
    Inequality others = std::move(parts_[part].inequality);
    const auto split = [&](bool needs_both, Inequality first, Inequality second) {
      parts_[part].halves = parts_.size();
      parts_[part].needs_both = needs_both;
      parts_.push_back({std::move(first)});
      parts_.push_back({std::move(second)});
      return true;
    };
    while (!others.terms.empty()) {
      steps_left_ -= std::ssize(others.terms);
      const Term term = others.terms.back();
      others.terms.pop_back();
      if (steps_left_ < 0 || !std::isnormal(term.factor * term.factor)) return false;
      if (unfold(term, others)) continue;

      const Node& node = nodes_[term.id];
      const double factor = term.factor;
      if (node.is<op::Min, op::Max>()) {
        return split(node.is<op::Max>() == (factor > 0), others.with(node.in[0], factor),
                     others.with(node.in[1], factor));
      }
      if (node.is<op::Abs>())
        return split(factor > 0, others.with(node.in[0], factor), others.with(node.in[0], -factor));
      const std::optional<Polynomial> squares = radicand(node);
      if (!squares || !others.terms.empty() || others.rest.degree > 1) return false;
      const Polynomial rest_squared{graph_.make<op::Square>(others.rest.id), 2};
      const Polynomial scaled = sum({graph_.constant(0), 0}, factor * std::abs(factor), *squares);
      return split(factor > 0, others,
                   {{}, sum(scaled, factor > 0 ? -1 : 1, rest_squared), others.is_closed});
    }
    parts_[part].made = others.is_closed ? graph_.make<op::AtMost>(others.rest.id)
                                         : graph_.make<op::Below>(others.rest.id);
    return true;
  }

  field::Tape nodes_;
  std::ptrdiff_t steps_left_;
  field::Graph graph_;
  std::vector<Polynomial> polynomials_;  ///< By node of the old formula.
  std::vector<Part> parts_;
};

}  // namespace

std::optional<field::Formula> as_quadrics(const field::Formula& formula) {
  try {
    return Rewriter(formula.nodes).run();
  } catch (const std::invalid_argument&) {
    return std::nullopt;  // It is past the limit of a formula's size.
  }
}

}  // namespace ochre::solid
