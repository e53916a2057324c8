#include "kernels/terrain/fbm_spectrum.hpp"

#include <cmath>
#include <numbers>

#include "kernels/lane_math.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::terrain {
namespace {

using std::numbers::pi;

/// Aliases up to this far are summed, and the rest integrated.
constexpr int reach = 8;

/// The integral of |m|^-power outside the square, or the interval, of half-width 1.
double outer_integral(double power, int dimensions) {
  const double excess = power - dimensions;
  if (dimensions == 1) return 2 / excess;
  constexpr int panels = 32;  // Simpson's rule, over an eighth of a turn.
  double sum = 0;
  for (int i = 0; i <= panels; ++i) {
    const double weight = i % panels == 0 ? 1 : 2 + 2 * (i % 2);
    sum += weight * std::pow(std::cos(pi / 4 * i / panels), excess);
  }
  return 8 / excess * sum * (pi / 4) / (3 * panels);
}

/// The sum of |f + m|^-power over whole m other than 0.
class AliasSum {
 public:
  AliasSum(double power, int dimensions) : power_(power), dimensions_(dimensions) {
    constexpr double edge = reach + 0.5;
    // The midpoint rule's error and the shift by f both go with the summand's Laplacian.
    far_ = outer_integral(power, dimensions) * std::pow(edge, dimensions - power);
    far_laplacian_ = power * (power + 2 - dimensions) * outer_integral(power + 2, dimensions) *
                     std::pow(edge, dimensions - power - 2);
  }

  double operator()(double across, double along) const {
    constexpr int side = 2 * reach + 1;
    const int count = dimensions_ == 1 ? side : side * side;
    const double near = vectorized([=, exponent = -power_ / 2] {
      // Each alias with its opposite.
      return lane_sum(count / 2, [=](std::ptrdiff_t pair) {
        const int index = static_cast<int>(pair) + reach + 1;
        const int row = index / side;
        const double y = index % side - reach;
        const auto term = [=](double p, double q) { return lane::pow(p * p + q * q, exponent); };
        return term(across + row, along + y) + term(across - row, along - y);
      });
    });
    const double shift = (across * across + along * along) / (2 * dimensions_);
    return near + far_ + far_laplacian_ * (shift - 1.0 / 24);
  }

 private:
  double power_;
  int dimensions_;
  double far_;
  double far_laplacian_;
};

/// The polynomial through these points, by Newton's divided differences.
template <std::size_t terms>
std::array<double, terms> interpolant(const std::array<double, terms>& xs,
                                      std::array<double, terms> ys) {
  for (std::size_t gap = 1; gap < terms; ++gap) {
    for (std::size_t i = terms - 1; i >= gap; --i)
      ys[i] = (ys[i] - ys[i - 1]) / (xs[i] - xs[i - gap]);
  }
  for (std::size_t node = terms - 1; node-- > 0;) {
    for (std::size_t i = node; i + 1 < terms; ++i) ys[i] -= xs[node] * ys[i + 1];
  }
  return ys;
}

}  // namespace

FbmSpectrum::FbmSpectrum(double hurst, int dimensions, Filter filter)
    : constant_(hurst * std::tgamma(hurst + dimensions / 2.0) /
                (2 * std::pow(pi, 2 * hurst + dimensions / 2.0) * std::tgamma(1 - hurst))),
      exponent_(-hurst - dimensions / 2.0) {
  if (filter == Filter::one_over_f) {
    constant_ *= std::pow(1.0 / 16, exponent_ + 1);
    exponent_ = -1;
  }
  if (filter != Filter::aliased) return;

  std::array<double, terms> squares{};  // Chebyshev's nodes, from 0 to 1/4.
  for (int i = 0; i < terms; ++i) squares[i] = (1 + std::cos(pi * (i + 0.5) / terms)) / 8;
  const AliasSum alias_sum(-2 * exponent_, dimensions);
  for (int i = 0; i < terms; ++i) {
    const double across = dimensions == 1 ? 0 : std::sqrt(squares[i]);
    std::array<double, terms> sums{};
    for (int j = 0; j < terms; ++j) sums[j] = alias_sum(across, std::sqrt(squares[j]));
    sums = interpolant(squares, sums);
    for (int j = 0; j < terms; ++j) aliases_[j][i] = sums[j];
  }
  for (auto& by_across : aliases_) by_across = interpolant(squares, by_across);
}

template <class Real>
void FbmSpectrum::sample(double across, int period, double scale, std::span<Real> powers) const {
  std::array<Real, terms> aliases{};
  for (int j = 0; j < terms; ++j)
    aliases[j] = static_cast<Real>(lane::polynomial(aliases_[j], across * across));
  const auto across_squared = static_cast<Real>(across * across);
  const auto step = static_cast<Real>(1.0 / period);
  const auto factor = static_cast<Real>(scale * constant_);
  vectorized([=, exponent = static_cast<Real>(exponent_), count = period / 2 + 1] {
    for (int k = 0; k < count; ++k) {
      const Real along = static_cast<Real>(k) * step;
      powers[k] = factor * (lane::pow(across_squared + along * along, exponent) +
                            lane::polynomial(aliases, along * along));
    }
  });
  if (across == 0) powers[0] = 0;
}

template void FbmSpectrum::sample(double, int, double, std::span<float>) const;
template void FbmSpectrum::sample(double, int, double, std::span<double>) const;

}  // namespace ochre::terrain
