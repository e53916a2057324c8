#include "kernels/solid/voxels/voxels.hpp"

#include <algorithm>

#include "kernels/field/render.hpp"
#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::solid {
namespace {

using field::Coordinates;
using field::greater;
using field::lesser;
namespace op = field::op;

/// What interpolation needs, small enough to copy into a loop.
struct Lattice {
  const float* values;
  int size;
  double reach;
  double density;

  /// `variable(axis, value, varies)` makes a number of a coordinate.
  template <class Variable>
  auto at(const Triple& point, const Variable& variable) const {
    using T = decltype(variable(0, 0.0, true));
    int corner = 0;
    T beyond{0};
    const auto fractions = array_of<3>([&](int axis) {
      const double within = lesser(greater(point[axis], -reach), reach);
      const T excess = variable(axis, point[axis] - within, within != point[axis]);
      beyond = beyond + excess * excess;
      const T cells = density * (variable(axis, within, within == point[axis]) + reach);
      const int cell = std::min(static_cast<int>(density * (within + reach)), size - 2);
      corner += cell * (axis == 0 ? 1 : axis == 1 ? size : size * size);
      return cells - cell;
    });
    const auto mixed = [&](int axis, T from, T to) { return from + fractions[axis] * (to - from); };
    const auto edge = [&](int start) { return mixed(0, T{values[start]}, T{values[start + 1]}); };
    const auto face = [&](int start) { return mixed(1, edge(start), edge(start + size)); };
    const T inner = mixed(2, face(corner), face(corner + size * size));
    using std::sqrt;
    const T outer = sqrt(inner * inner + beyond);
    return beyond < T{field::hair} ? inner : outer;
  }
};

/// No cell's gradient is longer than that made of its steepest edge along each axis.
field::Procedure::Limits limits_of(const Voxels& voxels) {
  float steepest = 0;
  voxels.for_each([&](const Index3& at, std::size_t i) {
    if (std::ranges::max(at) == voxels.size - 1) return;
    float squares = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const std::size_t first = voxels.stride((axis + 1) % 3);
      const std::size_t second = voxels.stride((axis + 2) % 3);
      float step = 0;
      for (const std::size_t start : {i, i + first, i + second, i + first + second})
        step = std::max(
            step, std::abs(voxels.values[start + voxels.stride(axis)] - voxels.values[start]));
      squares += step * step;
    }
    steepest = std::max(steepest, squares);
  });
  constexpr double margin = 1.001;
  return {margin * std::min(std::ranges::min(voxels.values), 0.0F), HUGE_VAL,
          margin * std::max(std::sqrt(steepest) / voxels.spacing(), 1.0), HUGE_VAL};
}

/// Values rise to zero at the cube's faces, as steeply as they cross the surface. A gentler rise
/// would reach the samples that place the surface, and move it.
void cut_at_faces(Voxels& voxels) {
  double rise = voxels.spacing();
  voxels.for_each([&](const Index3& at, std::size_t i) {
    for (int axis = 0; axis < 3; ++axis) {
      if (at[axis] == 0) continue;
      const float value = voxels.values[i];
      const float before = voxels.values[i - voxels.stride(axis)];
      if ((value < 0) != (before < 0)) rise = std::max<double>(rise, std::abs(value - before));
    }
  });
  voxels.for_each([&](const Index3& at, std::size_t i) {
    const int depth = std::min(std::ranges::min(at), voxels.size - 1 - std::ranges::max(at));
    voxels.values[i] = std::max(voxels.values[i], static_cast<float>(-depth * rise));
  });
}

class Interpolation final : public field::Procedure {
 public:
  explicit Interpolation(Voxels voxels)
      : Procedure(limits_of(voxels)), voxels_(std::move(voxels)) {}

  void evaluate(const Coordinates<float>& at, int rows, float* out) const override {
    fill(at, rows, out);
  }
  void evaluate(const Coordinates<double>& at, int rows, double* out) const override {
    fill(at, rows, out);
  }

  Dual<3> with_gradient(const Triple& at) const override {
    return lattice().at(at, [](int axis, double value, bool varies) {
      Dual<3> number{value};
      number.slopes[axis] = varies;
      return number;
    });
  }

 private:
  Lattice lattice() const {
    return {voxels_.values.data(), voxels_.size, voxels_.reach, 1 / voxels_.spacing()};
  }

  /// In doubles, since floats would place a point only to a rounding of the whole cube.
  template <class Real>
  void fill(const Coordinates<Real>& at, int rows, Real* out) const {
    vectorized([=, samples = lattice()] {
      for (int row = 0; row < rows; ++row) {
        field::for_lanes([&](int lane) {
          const Triple point = array_of<3>([&](int axis) { return double{at[axis][row][lane]}; });
          (out + row * field::lanes)[lane] =
              static_cast<Real>(samples.at(point, [](int, double value, bool) { return value; }));
        });
      }
    });
  }

  Voxels voxels_;
};

}  // namespace

Voxels sampled(const field::Formula& formula, int size, double reach) {
  Voxels voxels{size, reach};
  const double edge = reach + voxels.spacing() / 2;
  const auto near = static_cast<float>(voxels.spacing());
  in_parallel(size, voxels.stride(2) * formula.nodes.size(), [&](int first, int end) {
    for (int z = first; z < end; ++z) {
      const field::Formula plane =
          field::sliced(formula, field::sample_position(-edge, edge, z, size));
      const auto layer = field::render(plane, {{size, size}, {-edge, edge, -edge, edge}}).values;
      for (int y = 0; y < size && layer; ++y) {
        std::ranges::transform(std::span(&(*layer)(size - 1 - y, 0), size),
                               &voxels.values[voxels.index({0, y, z})], [&](float value) {
                                 return std::abs(value) < 1e18F ? value : value < 0 ? -near : near;
                               });
      }
    }
  });
  return voxels;
}

field::NodeId interpolation(field::Graph& graph, Voxels voxels) {
  cut_at_faces(voxels);
  const double reach = voxels.reach;
  const auto grid = std::make_shared<Interpolation>(std::move(voxels));
  const field::NodeId value = graph.call(grid, field::Graph::coordinates);
  const double slope = grid->limits.steepest;
  if (slope < 2) return value;
  // So steep a slope cannot show intervals that the solid ends. This floor can, and no value is
  // under it.
  const auto [x, y, z] =
      array_of<3>([&](int axis) { return graph.make<op::Abs>(field::Graph::coordinates[axis]); });
  const field::NodeId cube = graph.make<op::Subtract>(
      graph.make<op::Max>(graph.make<op::Max>(x, y), z), graph.constant(reach));
  return graph.make<op::Max>(
      value, graph.make<op::Min>(cube, graph.make<op::Multiply>(graph.constant(slope), cube)));
}

}  // namespace ochre::solid
