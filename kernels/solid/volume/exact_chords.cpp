// Each quadric's segments come from its roots, and the tree merges them from the near end on.
//
// A node's state at a place is where its present segment or gap ends, negated for a segment. With
// places counted as positive, the state of an intersection is then the greater of its operands',
// and that of a union the lesser. So all lanes merge their lists in step, with no branch.

#include <algorithm>

#include "kernels/solid/volume/chords.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

namespace op = field::op;
using field::for_lanes;
using field::greater;
using field::lesser;
using field::Node;
using field::NodeId;
using Row = field::Row<double>;

constexpr double never = field::infinity<double>;
/// A ray runs from t = -1 to 1, and the place of t is t + 2.
constexpr double near_end = 1;
constexpr double middle = 2;
constexpr double far_end = 3;

/// a t^2 + b t + c
struct Quadratic {
  double a;
  double b;
  double c;
};

/// What one node holds for a row of rays.
struct Slot {
  Quadratic operator[](int lane) const { return {a[lane], b[lane], c[lane]}; }
  template <class Make>
  void fill(const Make& make) {
    for_lanes([&](int lane) {
      const Quadratic made = make(lane);
      a[lane] = made.a;
      b[lane] = made.b;
      c[lane] = made.c;
    });
  }

  Row a, b, c;
  /// Of a quadric: the places where it is crossed, and -1 if a ray starts inside, or else 1.
  Row first, second, side;
  Row state;
};

/// The degrees add up to two at most.
Quadratic product(const Quadratic& p, const Quadratic& q) {
  return {p.a * q.c + p.b * q.b + p.c * q.a, p.b * q.c + p.c * q.b, p.c * q.c};
}

void find_roots(const Slot& polynomial, bool is_closed, Slot& out) {
  const double at_zero = is_closed ? -1 : 1;
  for_lanes([&](int lane) {
    const auto [a, b, c] = polynomial[lane];
    const double discriminant = b * b - 4 * a * c;
    // This form subtracts no nearly equal numbers.
    const double q = -0.5 * (b + std::copysign(std::sqrt(greater(discriminant, 0.0)), b));
    const double one = c / q + middle;
    const double other = a == 0 ? never : q / a + middle;
    out.first[lane] = discriminant > 0 ? lesser(one, other) : never;
    out.second[lane] = discriminant > 0 ? greater(one, other) : never;
    const double leading = a != 0 ? a : b != 0 ? -b : c != 0 ? c : at_zero;
    out.side[lane] = std::copysign(1.0, leading);
  });
}

void cut_quadrics(field::Tape tape, const Rays& rays, int row, Slot* slots) {
  const Quadratic z{0, (rays.z.hi - rays.z.lo) / 2, rays.z.centre()};
  for (std::size_t id = 0; id < tape.size(); ++id) {
    const Node& node = tape[id];
    const Slot& p = slots[node.in[0]];
    const Slot& q = slots[node.in[1]];
    Slot& out = slots[id];
    if (node.is<op::Add, op::Subtract>()) {
      out.fill([&, sign = node.is<op::Add>() ? 1.0 : -1.0](int i) {
        return Quadratic{p.a[i] + sign * q.a[i], p.b[i] + sign * q.b[i], p.c[i] + sign * q.c[i]};
      });
    } else if (node.is<op::Multiply, op::Square>()) {
      const Slot& factor = node.is<op::Square>() ? p : q;
      out.fill([&](int i) { return product(p[i], factor[i]); });
    } else if (node.is<op::Divide>()) {
      out.fill([&, inverse = 1 / q.c[0]](int i) { return product(p[i], {0, 0, inverse}); });
    } else if (node.is<op::Negate>()) {
      out.fill([&](int i) { return Quadratic{-p.a[i], -p.b[i], -p.c[i]}; });
    } else if (node.is<op::X, op::Y>()) {
      const Row& across = rays.through.along[node.is<op::Y>() ? 1 : 0][row];
      out.fill([&](int i) { return Quadratic{0, 0, across[i]}; });
    } else if (node.is<op::Below, op::AtMost>()) {
      find_roots(p, node.is<op::AtMost>(), out);
    } else if (row == 0 && node.is<op::Z, op::Constant>()) {
      out.fill([same = node.is<op::Z>() ? z : Quadratic{0, 0, node.number}](int) { return same; });
      out.state.fill(node.number < 0 ? -never : never);
    }
  }
}

void find_states(field::Tape tape, std::span<const NodeId> tree, const Row& place, Slot* slots) {
  for (const NodeId id : tree) {
    const Node& node = tape[id];
    const Row& p = slots[node.in[0]].state;
    const Row& q = slots[node.in[1]].state;
    Slot& out = slots[id];
    if (node.is<op::Min>()) {
      for_lanes([&](int i) { out.state[i] = lesser(p[i], q[i]); });
    } else if (node.is<op::Max>()) {
      for_lanes([&](int i) { out.state[i] = greater(p[i], q[i]); });
    } else {
      for_lanes([&](int i) {
        const double first = out.first[i];
        const double second = out.second[i];
        out.state[i] = out.side[i] * (place[i] < first    ? first
                                      : place[i] < second ? -second
                                                          : never);
      });
    }
  }
}

}  // namespace

void add_exact_chords(field::Tape tape, const Rays& rays, Tally& lengths) {
  thread_local std::vector<Slot> memory;
  thread_local std::vector<NodeId> tree;
  if (memory.size() < tape.size()) memory.resize(tape.size());
  tree.clear();
  for (NodeId id = 0; id < tape.size(); ++id) {
    if (tape[id].is<op::Min, op::Max, op::Below, op::AtMost>()) tree.push_back(id);
  }
  const Row inside = vectorized([=, slots = memory.data(), booleans = std::span(tree)] {
    const Row& state = slots[tape.size() - 1].state;
    Row sums{};
    for (int row = 0; row < rays.rows; ++row) {
      cut_quadrics(tape, rays, row, slots);
      Row place;
      place.fill(near_end);
      for (std::int64_t going = 1; going != 0;) {
        find_states(tape, booleans, place, slots);
        going = 0;
        for_lanes([&](int i) {
          const double until = lesser(std::abs(state[i]), far_end);
          sums[i] += state[i] < 0 ? until - place[i] : 0.0;
          place[i] = until;
          going += until < far_end ? 1 : 0;
        });
      }
    }
    return sums;
  });
  for (int lane = 0; lane < field::lanes; ++lane)
    lengths[lane] += inside[lane] * (rays.z.hi - rays.z.lo) / (far_end - near_end);
}

}  // namespace ochre::solid
