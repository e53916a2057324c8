#include "kernels/solid/mesh/forecast.hpp"

#include <cmath>
#include <utility>

#include "kernels/field/evaluator.hpp"
#include "kernels/field/lowering.hpp"

namespace ochre::solid {
namespace {

using field::lanes;
using field::most_rows;
using field::Row;

/// On the lines along `axis` that are numbered from `first_line`, one in each lane.
int vertices_on_lines(field::Evaluator<double>& evaluator, const Lattice& lattice, int axis,
                      int first_line) {
  // Multiples of the plastic number's inverse powers spread evenly over a square.
  constexpr std::array steps{0.7548776662466927, 0.5698402909980532};
  std::array<Row<double>, 2> across;
  std::array<Row<double>, most_rows> along;
  field::Coordinates<double> at;
  at[axis] = {along[0].data(), lanes, true};
  for (int i = 0; i < 2; ++i) {
    const int other = (axis + 1 + i) % 3;
    for (int lane = 0; lane < lanes; ++lane) {
      const double share = std::fmod(0.5 + (first_line + lane) * steps[i], 1);
      across[i][lane] = lattice.position(other, int(share * (lattice.cells()[other] + 1)));
    }
    at[other] = {across[i].data(), 0, false};
  }

  int changes = 0;
  std::array<bool, lanes> was_inside{};
  const int points = lattice.cells()[axis] + 1;
  for (int first = 0; first < points; first += most_rows) {
    const int rows = std::min(most_rows, points - first);
    for (int row = 0; row < rows; ++row) along[row].fill(lattice.position(axis, first + row));
    const field::Rows<double> values = evaluator.run(at, rows);
    for (int row = 0; row < rows; ++row) {
      for (int lane = 0; lane < lanes; ++lane) {
        const bool is_inside = values[row][lane] < 0;
        changes += std::exchange(was_inside[lane], is_inside) != is_inside;
      }
    }
  }
  return changes + static_cast<int>(std::ranges::count(was_inside, true));
}

}  // namespace

double likely_vertices(const field::Formula& formula, const Lattice& lattice) {
  const field::Formula lowered = field::lower(formula, field::Goal::sign);
  field::Evaluator<double> evaluator;
  evaluator.load(lowered.nodes);
  double vertices = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double lines =
        (lattice.cells()[(axis + 1) % 3] + 1.0) * (lattice.cells()[(axis + 2) % 3] + 1.0);
    int taken = 0;
    double found = 0;
    for (; taken < std::min(lines / 64, 256.0); taken += lanes)
      found += vertices_on_lines(evaluator, lattice, axis, taken);
    vertices += (found + 3 * std::sqrt(found) + 4) * lines / taken;
  }
  return vertices;
}

}  // namespace ochre::solid
