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

/// The places of one coordinate, for a block of points.
template <class Real>
struct PlaceRows {
  Place<Real> operator()(int row, int lane) const {
    return {(cells + row * stride)[lane], (fractions + row * stride)[lane]};
  }

  const std::uint32_t* cells;
  const Real* fractions;
  int stride;
};

template <class Real>
class PlaceMemory {
 public:
  PlaceRows<Real> find(const Axis& axis, const Rows<Real>& coordinate, int rows) {
    vectorized([axis, values = coordinate.values, count = coordinate.stride == 0 ? 1 : rows,
                cells = cells_.data(), fractions = fractions_.data()] {
      const auto find_all = [&](auto is_tiled) {
        for (int first = 0; first < count * lanes; first += lanes) {
          for_lanes([&](int lane) {
            const Place<Real> place = axis.place<is_tiled>((values + first)[lane]);
            (cells + first)[lane] = place.cell;
            (fractions + first)[lane] = place.fraction;
          });
        }
      };
      axis.period == 0 ? find_all(std::false_type{}) : find_all(std::true_type{});
    });
    return {cells_.data(), fractions_.data(), coordinate.stride};
  }

 private:
  alignas(64) std::array<std::uint32_t, lanes * most_rows> cells_;
  alignas(64) std::array<Real, lanes * most_rows> fractions_;
};

template <class Real>
using Block = std::array<PlaceRows<Real>, 3>;

template <class Form, class Real>
void at_points(const Axes& axes, const Block<Real>& block, int rows, Real* out) {
  vectorized([=] {
    for (int row = 0; row < rows; ++row) {
      for_lanes([&](int lane) {
        (out + row * lanes)[lane] = Form::at(axes, array_of<3>([&](int i) { return block[i](row, lane); }));
      });
    }
  });
}

/// Where only y changes from row to row, the rows in one cell share its two faces.
template <class Form, class Real>
void on_grid(const Axes& axes, const Block<Real>& block, int rows, Real* out) {
  vectorized([=] {
    const auto& [x, y, z] = block;
    std::array<Line<std::array<Real, lanes>>, 2> faces;
    const auto find_face = [&, x = x, z = z](int slot, std::uint32_t cell) {
      for_lanes([&, key = axes[1].key(cell)](int lane) {
        const Line<Real> line = Form::face(axes, x(0, lane), key, z(0, lane));
        faces[slot].level[lane] = line.level;
        faces[slot].slope[lane] = line.slope;
      });
    };
    int below = 0;
    for (int row = 0; row < rows;) {
      const std::uint32_t cell = y(row, 0).cell;
      // Rows go down, so a cell's upper face is most often the lower face of the one before.
      const bool is_next = row > 0 && axes[1].after(cell) == y(row - 1, 0).cell;
      below = 1 - below;
      find_face(below, cell);
      if (!is_next) find_face(1 - below, axes[1].after(cell));
      for (; row < rows && y(row, 0).cell == cell; ++row) {
        for_lanes([&, y = y](int lane) {
          const auto line = [&](int slot) { return Line<Real>{faces[slot].level[lane], faces[slot].slope[lane]}; };
          (out + row * lanes)[lane] = Form::between(line(below), line(1 - below), y(row, lane).fraction);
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

  Dual<3> with_gradient(const field::Triple& at) const override {
    return Form::at(axes_, array_of<3>([&](int i) {
                      const Axis& axis = axes_[i];
                      const Place<double> place =
                          axis.period == 0 ? axis.place<false>(at[i]) : axis.place<true>(at[i]);
                      Dual<3> fraction{place.fraction};
                      fraction.slopes[i] = axis.density;
                      return Place<Dual<3>>{place.cell, fraction};
                    }));
  }

 private:
  template <class Real>
  void fill(const Coordinates<Real>& at, int rows, Real* out) const {
    std::array<PlaceMemory<Real>, Form::dimensions> memory;
    Block<Real> block;
    for (int i = 0; i < 3; ++i)
      block[i] = i < Form::dimensions ? memory[i].find(axes_[i], at[i], rows) : block[0];
    if constexpr (requires { &Form::template face<Real>; }) {
      if (at[0].stride == 0 && at[1].is_level && at[2].stride == 0)
        return on_grid<Form>(axes_, block, rows, out);
    }
    at_points<Form>(axes_, block, rows, out);
  }

  Axes axes_;
};

template <class Form>
std::shared_ptr<const field::Procedure> make(const Design& design) {
  const Stream salts{design.seed};
  Axes axes = array_of<3>([&](int i) {
    return Axis{static_cast<Hash>(salts.draw(i) >> 32), design.periods[i]};
  });
  double squeeze = 1;
  if constexpr (requires { Form::cell_height; }) {
    // A period must hold whole cells, so they are squeezed or stretched to fit.
    if (const double cells = design.periods[1] / Form::cell_height; cells > 0) {
      axes[1].period = static_cast<std::uint32_t>(std::round(cells));
      squeeze = axes[1].period / cells;
    }
    axes[1].density = squeeze / Form::cell_height;
  }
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
