// Runs a tape on blocks of points, each operation on a whole block in SIMD.
//
// An operation whose operands are the same in every row is done for one row. So on a grid, whatever
// depends on x alone costs next to nothing.
#pragma once

#include <vector>

#include "kernels/field/formula.hpp"

namespace ochre::field {

/// `Real` is float or double. One thread may use it at a time.
template <class Real>
class Evaluator {
 public:
  /// Gives each operation a register. The tape must outlive the runs.
  void load(Tape tape);

  /// `most_rows`, or fewer if the tape keeps so many values waiting that they would take much
  /// memory.
  int modest_rows() const;

  /// For at most `most_rows` rows. The result lasts until the next call.
  Rows<Real> run(const Coordinates<Real>& at, int rows);

 private:
  Tape tape_;
  std::vector<NodeId> register_of_;
  std::vector<NodeId> spare_;
  std::size_t registers_ = 0;
  std::vector<Row<Real>> memory_;
  std::vector<Rows<Real>> contents_;  ///< By register.
};

}  // namespace ochre::field
