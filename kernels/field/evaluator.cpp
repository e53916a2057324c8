#include "kernels/field/evaluator.hpp"

#include <algorithm>

#include "kernels/vectorized.hpp"

namespace ochre::field {

/// Goes backwards, so that a value gets its register at its last use and frees it where it is made.
template <class Real>
void Evaluator<Real>::load(Tape tape) {
  constexpr NodeId none = ~NodeId{0};
  tape_ = tape;
  register_of_.assign(tape.size(), none);
  register_of_.back() = 0;
  registers_ = 1;
  spare_.clear();
  for (std::size_t id = tape.size(); id-- > 0;) {
    for (const NodeId operand : tape[id].operands()) {
      if (register_of_[operand] != none) continue;
      if (spare_.empty()) spare_.push_back(static_cast<NodeId>(registers_++));
      register_of_[operand] = spare_.back();
      spare_.pop_back();
    }
    spare_.push_back(register_of_[id]);
  }
  contents_.resize(registers_);
}

template <class Real>
int Evaluator<Real>::modest_rows() const {
  constexpr std::size_t modest_bytes = std::size_t{8} << 20;
  return static_cast<int>(
      std::clamp<std::size_t>(modest_bytes / (registers_ * sizeof(Row<Real>)), 1, most_rows));
}

template <class Real>
Rows<Real> Evaluator<Real>::run(const Coordinates<Real>& at, int rows) {
  if (memory_.size() < registers_ * rows) memory_.resize(registers_ * rows);
  return vectorized([=, tape = tape_, register_of = register_of_.data(), memory = memory_.data(),
                     contents = contents_.data()] {
    for (std::size_t id = 0; id < tape.size(); ++id) {
      const Node& node = tape[id];
      Real* const out = memory[register_of[id] * rows].data();
      Rows<Real> result{out, 0, true};
      with_operation(node.code, [&]<class Operation>(Operation) {
        Coordinates<Real> in;
        for (int i = 0; i < Operation::arity; ++i) {
          in[i] = contents[register_of[node.in[i]]];
          result.stride |= in[i].stride;
          result.is_level &= in[i].is_level;
        }
        const int distinct_rows = result.stride == 0 ? 1 : rows;
        if constexpr (op::Arithmetic<Operation>) {
          for (int row = 0; row < distinct_rows; ++row) {
            for_lanes([&](int lane) {
              (out + row * lanes)[lane] =
                  result_of<Operation>([&](int i) { return in[i][row][lane]; });
            });
          }
        } else if constexpr (std::same_as<Operation, op::Call>) {
          node.procedure->evaluate(in, distinct_rows, out);
        } else if constexpr (std::same_as<Operation, op::Constant>) {
          for_lanes(
              [out, number = static_cast<Real>(node.number)](int lane) { out[lane] = number; });
        } else if constexpr (Operation::arity == 0) {
          const auto [values, stride, is_level] = at[Operation::axis];
          result = {values, stride, is_level};
        }
      });
      // Member by member: a copy of the whole would wait for the stores to its parts.
      Rows<Real>& kept = contents[register_of[id]];
      kept.values = result.values;
      kept.stride = result.stride;
      kept.is_level = result.is_level;
    }
    return contents[0];
  });
}

template class Evaluator<float>;
template class Evaluator<double>;

}  // namespace ochre::field
