#include "kernels/noise/noise.hpp"

#include <algorithm>

#include "kernels/noise/bases.hpp"
#include "kernels/random/stream.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::noise {
namespace {

using field::Coordinates;
using field::for_lanes;
using field::lanes;
using field::most_rows;
using field::Rows;

template <class Real>
Rows<Real> in_cells(const Axis& axis, const Rows<Real>& coordinate, int rows, Real* memory) {
  if (axis.is_plain()) return coordinate;
  vectorized([=, count = coordinate.stride == 0 ? 1 : rows] {
    for (int row = 0; row < count; ++row)
      for_lanes(
          [&](int lane) { (memory + row * lanes)[lane] = axis.in_cells(coordinate[row][lane]); });
  });
  return {memory, coordinate.stride, coordinate.is_level};
}

template <class Form, bool is_endless, class Real>
void at_points(const Axes& given, const Coordinates<Real>& at, int rows, Real* out) {
  vectorized([=] {
    const Axes axes =
        array_of<3>([&](int i) { return is_endless ? given[i].endless() : given[i]; });
    for (int row = 0; row < rows; ++row) {
      for_lanes([&](int lane) {
        (out + row * lanes)[lane] =
            Form::at(axes, array_of<3>([&](int i) { return axes[i].place(at[i][row][lane]); }));
      });
    }
  });
}

/// Where only y changes from row to row, the rows in one cell share its two faces.
template <class Form, class Real>
void on_grid(const Axes& axes, const Coordinates<Real>& at, int rows, Real* out) {
  vectorized([=] {
    alignas(64) std::array<Real, most_rows> fractions, fades;
    alignas(64) std::array<Hash, most_rows> cells;
    for (int row = 0; row < rows; ++row) fractions[row] = at[1][row][0];
    for (int row = 0; row < rows; ++row) {
      const Place<Real> y = axes[1].place(fractions[row]);
      cells[row] = y.cell;
      fractions[row] = y.fraction;
      fades[row] = faded(y.fraction);
    }
    alignas(64) std::array<Line<std::array<Real, lanes>>, 2> faces;
    const auto find_face = [&](int slot, Hash cell) {
      for_lanes([&](int lane) {
        const Line<Real> line =
            Form::face(axes, axes[0].place(at[0][0][lane]), cell, axes[2].place(at[2][0][lane]));
        faces[slot].level[lane] = line.level;
        faces[slot].slope[lane] = line.slope;
      });
    };
    for (int row = 0, below = 0; row < rows; below = 1 - below) {
      const Hash cell = cells[row];
      find_face(below, cell);
      // Rows go down, so a cell's upper face is most often the lower face of the one before.
      if (row == 0 || axes[1].after(cell) != cells[row - 1])
        find_face(1 - below, axes[1].after(cell));
      for (; row < rows && cells[row] == cell; ++row) {
        for_lanes([&, fraction = fractions[row], fade = fades[row]](int lane) {
          const auto line = [&](int slot) {
            return Line<Real>{faces[slot].level[lane], faces[slot].slope[lane]};
          };
          (out + row * lanes)[lane] = Form::between(line(below), line(1 - below), fraction, fade);
        });
      }
    }
  });
}

template <class Form>
class Noise final : public field::Procedure {
 public:
  Noise(const Axes& axes, double squeeze)
      : Procedure(
            {Form::least, 1, Form::steepest * std::max(squeeze, 1.0), field::unit_float_reach}),
        axes_(axes) {}

  void evaluate(const Coordinates<float>& at, int rows, float* out) const override {
    fill(at, rows, out);
  }
  void evaluate(const Coordinates<double>& at, int rows, double* out) const override {
    fill(at, rows, out);
  }

  Dual<3> with_gradient(const Triple& at) const override {
    return Form::at(axes_, array_of<3>([&](int i) {
                      const Place<double> place = axes_[i].place(axes_[i].in_cells(at[i]));
                      Dual<3> fraction{place.fraction};
                      fraction.slopes[i] = axes_[i].density();
                      return Place<Dual<3>>{place.cell, fraction};
                    }));
  }

 private:
  template <class Real>
  void fill(const Coordinates<Real>& given, int rows, Real* out) const {
    alignas(64) std::array<std::array<Real, lanes * most_rows>, 3> memory;
    const Coordinates<Real> at =
        array_of<3>([&](int i) { return in_cells(axes_[i], given[i], rows, memory[i].data()); });
    if constexpr (requires { &Form::template face<Real>; }) {
      if (at[0].stride == 0 && at[1].is_level && at[2].stride == 0)
        return on_grid<Form>(axes_, at, rows, out);
      if (std::ranges::none_of(axes_, &Axis::is_tiled))
        return at_points<Form, true>(axes_, at, rows, out);
    }
    at_points<Form, false>(axes_, at, rows, out);
  }

  Axes axes_;
};

template <class Form>
std::shared_ptr<const field::Procedure> make(const Design& design) {
  // A period must hold whole cells, so they are squeezed or stretched to fit.
  const double fitting = design.periods[1] / Form::cell_height;
  const double squeeze = fitting == 0 ? 1 : std::round(fitting) / fitting;
  const Axes axes = array_of<3>([&](int i) {
    const auto salt = static_cast<Hash>(Stream{design.seed}.draw(i) >> 32);
    if (i != 1) return Axis(i, salt, design.periods[i], 1);
    return Axis(i, salt, static_cast<std::uint32_t>(std::round(fitting)),
                squeeze / Form::cell_height);
  });
  return std::make_shared<Noise<Form>>(axes, squeeze);
}

template <template <int> class Form>
std::shared_ptr<const field::Procedure> make(const Design& design) {
  return design.dimensions == 2 ? make<Form<2>>(design) : make<Form<3>>(design);
}

}  // namespace

std::shared_ptr<const field::Procedure> make_noise(const Design& design) {
  if (design.basis == Basis::perlin) return make<Perlin>(design);
  if (design.basis == Basis::simplex) return make<Simplex>(design);
  return design.basis == Basis::value ? make<Values>(design) : make<Worley>(design);
}

}  // namespace ochre::noise
