#include "kernels/field/bounds.hpp"

#include <algorithm>
#include <bit>

#include "kernels/vectorized.hpp"

namespace ochre::field {
namespace {

/// A set of nodes that gives up its latest first.
class Agenda {
 public:
  void start(NodeId result) {
    words_.assign(result / 64 + 1, 0);
    add(result);
  }
  void add(NodeId id) { words_[id / 64] |= std::uint64_t{1} << id % 64; }
  std::optional<NodeId> take() {
    while (!words_.empty() && words_.back() == 0) words_.pop_back();
    if (words_.empty()) return std::nullopt;
    const auto bit = static_cast<NodeId>(std::bit_width(words_.back()) - 1);
    words_.back() ^= std::uint64_t{1} << bit;
    return static_cast<NodeId>(words_.size() - 1) * 64 + bit;
  }

 private:
  std::vector<std::uint64_t> words_;
};

template <class Real, class Ranges>
void bound_call(const Procedure& procedure, const std::array<const Ranges*, 3>& in, Ranges& out) {
  std::array<std::array<Real, lanes>, 3> centres{};
  std::array<Real, lanes> central{};
  if (std::isfinite(procedure.limits.steepest)) {
    for (int axis = 0; axis < 3; ++axis)
      for_lanes([&](int lane) { centres[axis][lane] = (*in[axis])[lane].centre(); });
    procedure.evaluate(
        Coordinates<Real>{{{centres[0].data()}, {centres[1].data()}, {centres[2].data()}}}, 1,
        central.data());
  }
  for_lanes([&](int lane) {
    out.set(lane, procedure.range(central[lane], (*in[0])[lane], (*in[1])[lane], (*in[2])[lane]));
  });
}

}  // namespace

template <class Real>
void Bounds<Real>::run(Tape tape, std::span<const Box<Real>> boxes) {
  tape_ = tape;
  if (ranges_.size() < tape.size()) ranges_ = std::vector<Ranges>(tape.size());
  vectorized([=, ranges = ranges_.data()] {
    for (std::size_t id = 0; id < tape.size(); ++id) {
      const Node& node = tape[id];
      Ranges& out = ranges[id];
      const std::array<const Ranges*, 3> in{ranges + node.in[0], ranges + node.in[1],
                                            ranges + node.in[2]};
      with_operation(node.code, [&]<class Operation>(Operation) {
        if constexpr (op::Arithmetic<Operation>) {
          for_lanes([&](int lane) {
            out.set(lane, result_of<Operation>([&](int i) { return (*in[i])[lane]; }));
          });
        } else if constexpr (std::same_as<Operation, op::Call>) {
          bound_call<Real>(*node.procedure, in, out);
        } else if constexpr (std::same_as<Operation, op::Constant>) {
          const auto value = Interval<Real>::of(static_cast<Real>(node.number));
          for_lanes([&](int lane) { out.set(lane, value); });
        } else if constexpr (Operation::arity == 0) {
          for (std::size_t lane = 0; lane < lanes; ++lane)
            out.set(lane, boxes[std::min(lane, boxes.size() - 1)][Operation::axis]);
        }
      });
    }
  });
}

template <class Real>
void Bounds<Real>::shorten(int box, std::vector<Node>& shorter) const {
  /// A node that is needed, and the one that gives its value: itself, or a chosen operand.
  struct Need {
    NodeId id;
    NodeId source;
    bool is_constant;
  };
  struct Scratch {
    Agenda agenda;
    std::vector<Need> needs;
    std::vector<NodeId> place;
  };
  thread_local Scratch scratch;
  auto& [agenda, needs, place] = scratch;

  needs.clear();
  agenda.start(tape_.size() - 1);
  while (const std::optional<NodeId> id = agenda.take()) {
    const Node& node = tape_[*id];
    const auto operand = [&](int i) { return range(box, node.in[i]); };
    const auto choice = [&]<class Operation>(Operation) {
      return with_operands<Operation>(
          operand, [&](auto... in) { return Operation::choice(node.is_sign_enough, in...); });
    };
    const std::optional<int> chosen = node.is<op::Max>()                ? choice(op::Max{})
                                      : node.is<op::Min>()              ? choice(op::Min{})
                                      : node.is<op::Select, op::Join>() ? choice(op::Select{})
                                                                        : std::nullopt;
    const bool is_constant = !chosen && range(box, *id).is_single();
    needs.push_back({*id, chosen ? node.in[*chosen] : *id, is_constant});
    if (chosen) {
      agenda.add(node.in[*chosen]);
    } else if (!is_constant) {
      for (const NodeId each : node.operands()) agenda.add(each);
    }
  }

  shorter.clear();
  if (place.size() < tape_.size()) place.resize(tape_.size());
  for (auto need = needs.rbegin(); need != needs.rend(); ++need) {
    place[need->id] =
        need->source == need->id ? static_cast<NodeId>(shorter.size()) : place[need->source];
    if (need->is_constant) {
      shorter.push_back({.code = opcode_of<op::Constant>, .number = range(box, need->id).lo});
    } else if (need->source == need->id) {
      for (NodeId& operand : shorter.emplace_back(tape_[need->id]).operands())
        operand = place[operand];
    }
  }
}

template class Bounds<float>;
template class Bounds<double>;

bool can_shorten(Tape tape) {
  return std::ranges::any_of(tape, [](const Node& node) {
    return node.is<op::Min, op::Max, op::Select, op::Join, op::Floor>();
  });
}

}  // namespace ochre::field
