#include "kernels/field/mandelbrot.hpp"

#include "kernels/vectorized.hpp"

namespace ochre::field {
namespace {

/// Of |z|^2. It is so large that the estimate has no visible steps.
constexpr double escape = 1e20;

double value_of(double number) { return number; }
double value_of(const Dual<3>& number) { return number.value; }
Dual<3> logarithm(const Dual<3>& x) { return x.chained(field::logarithm(x.value), 1 / x.value); }
using field::logarithm;

/// z and its derivative by c.
template <class T>
struct Orbit {
  T x, y, dx, dy;

  bool has_escaped() const { return !(value_of(x * x + y * y) <= escape); }
  /// It stays where it escaped.
  Orbit next(const T& cx, const T& cy) const {
    const Orbit moved{x * x - y * y + cx, 2 * x * y + cy, 2 * (x * dx - y * dy) + 1,
                      2 * (x * dy + y * dx)};
    const bool stays = has_escaped();
    return {stays ? x : moved.x, stays ? y : moved.y, stays ? dx : moved.dx, stays ? dy : moved.dy};
  }
  T distance() const {
    using std::sqrt;
    const T size = x * x + y * y;
    const T estimate = 0.25 * sqrt(size / (dx * dx + dy * dy)) * logarithm(size);
    // The derivative can overflow at the very edge.
    const bool is_lost = std::isnan(value_of(estimate)) & !std::isnan(value_of(size));
    const T outside = is_lost ? T{0} : estimate;
    return has_escaped() ? outside : T{-hair};
  }
};

/// The main cardioid and the largest disc hold most of the set, and need no iteration.
bool is_surely_inside(double x, double y) {
  const double square = (x - 0.25) * (x - 0.25) + y * y;
  return (square * (square + x - 0.25) < y * y / 4) | ((x + 1) * (x + 1) + y * y < 1.0 / 16);
}

class Mandelbrot final : public Procedure {
 public:
  explicit Mandelbrot(int iterations)
      : Procedure({-hair, HUGE_VAL, HUGE_VAL, 0}), iterations_(iterations) {}

  void evaluate(const Coordinates<float>& at, int rows, float* out) const override {
    fill(at, rows, out);
  }
  void evaluate(const Coordinates<double>& at, int rows, double* out) const override {
    fill(at, rows, out);
  }

  Dual<3> with_gradient(const Triple& at) const override {
    const Dual<3> cx{at[0], {1, 0, 0}};
    const Dual<3> cy{at[1], {0, 1, 0}};
    Orbit<Dual<3>> orbit{cx, cy, {1}, {0}};
    const int count = is_surely_inside(at[0], at[1]) ? 0 : iterations_;
    for (int i = 0; i < count && !orbit.has_escaped(); ++i) orbit = orbit.next(cx, cy);
    return orbit.distance();
  }

 private:
  template <class Real>
  void fill(const Coordinates<Real>& at, int rows, Real* out) const {
    vectorized([=, iterations = iterations_] {
      for (int row = 0; row < rows; ++row) {
        std::array<double, lanes> cx{}, cy{};
        for_lanes([&](int lane) {
          cx[lane] = at[0][row][lane];
          cy[lane] = at[1][row][lane];
        });
        Orbit<std::array<double, lanes>> all{cx, cy, {}, {}};
        all.dx.fill(1);
        const auto orbit = [&](int lane) {
          return Orbit<double>{all.x[lane], all.y[lane], all.dx[lane], all.dy[lane]};
        };
        const auto is_settled = [&] {
          int open = 0;
          for_lanes([&](int lane) {
            open += !(orbit(lane).has_escaped() | is_surely_inside(cx[lane], cy[lane]));
          });
          return open == 0;
        };
        for (int i = 0; i < iterations && (i % 8 != 0 || !is_settled()); ++i) {
          for_lanes([&](int lane) {
            const Orbit<double> next = orbit(lane).next(cx[lane], cy[lane]);
            all.x[lane] = next.x;
            all.y[lane] = next.y;
            all.dx[lane] = next.dx;
            all.dy[lane] = next.dy;
          });
        }
        for_lanes([&](int lane) {
          (out + row * lanes)[lane] = static_cast<Real>(orbit(lane).distance());
        });
      }
    });
  }

  int iterations_;
};

}  // namespace

std::shared_ptr<const Procedure> make_mandelbrot(int iterations) {
  return std::make_shared<Mandelbrot>(iterations);
}

}  // namespace ochre::field
