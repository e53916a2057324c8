// Formulas for tests: from text, or at random from every operation.
#pragma once

#include "harness/formula/compile.hpp"
#include "kernels/field/derivatives.hpp"
#include "kernels/field/graph.hpp"
#include "kernels/field/lowering.hpp"
#include "kernels/field/mandelbrot.hpp"
#include "kernels/noise/noise.hpp"
#include "tests/support/draws.hpp"

namespace ochre {

/// The tape that gives a formula's values.
inline field::Formula tape_of(const std::string& text, Stream stream = {}) {
  return field::lower(formula::compile({text}, {}, stream), field::Goal::values);
}

inline field::Jet<double> jet_at(field::Tape tape, const Triple& point) {
  return field::Derivatives<double>().run(tape, {&point, 1})[0];
}

inline double value_at(field::Tape tape, const Triple& point) { return jet_at(tape, point).value; }

inline int draw_below(Draws& draws, std::size_t count) {
  return static_cast<int>(draws.uniform() * static_cast<double>(count));
}

/// Each operation takes recent results more often than old ones, so that most of them count.
inline field::Formula random_formula(Draws& draws, int operations) {
  using namespace field;
  Graph graph;
  std::vector<NodeId> made(Graph::coordinates.begin(), Graph::coordinates.end());
  const auto operand = [&] {
    constexpr std::array special{0.0, 1.0, -1.0, 0.5, 1e30, -1e-30, HUGE_VAL};
    const double kind = draws.uniform();
    if (kind < 0.03) return graph.constant(special[draw_below(draws, special.size())]);
    if (kind < 0.2) return graph.constant(2 * draws.normal());
    return made[made.size() - 1 - draw_below(draws, kind < 0.7 ? 3 : made.size())];
  };
  while (std::ssize(made) < 3 + operations) {
    Node node{.code = draws.uniform() < 0.25
                          ? draws.uniform() < 0.5 ? opcode_of<op::Min> : opcode_of<op::Max>
                          : Opcode(draw_below(draws, std::tuple_size_v<op::All>))};
    for (NodeId& each : node.operands()) each = operand();
    if (node.is<op::Join>()) node.in[2] = graph.make<op::Add>(node.in[1], node.in[0]);
    const noise::Design design{noise::Basis(draw_below(draws, 4)),
                               2 + draw_below(draws, 2),
                               7,
                               {0, static_cast<std::uint32_t>(draw_below(draws, 4)), 0}};
    const bool is_mandelbrot = design.dimensions == 2 && draws.uniform() < 0.2;
    if (node.is<op::Call>() && design.dimensions == 2) node.in[2] = graph.constant(0);
    const NodeId id =
        node.is<op::Call>()
            ? graph.call(is_mandelbrot ? make_mandelbrot(12) : noise::make_noise(design), node.in)
            : graph.make(node);
    if (!graph.number(id)) made.push_back(id);
  }
  return graph.formula(made.back());
}

}  // namespace ochre
