// Rays in packets of 4 by 4, one to a lane, and where they are in space.
#pragma once

#include "kernels/field/derivatives.hpp"
#include "kernels/solid/trace/camera.hpp"

namespace ochre::solid {

inline constexpr int packet_side = 4;
static_assert(packet_side * packet_side == field::lanes);

/// Places along a ray are values of the View's t.
template <class Real>
struct Packet {
  using Row = field::Row<Real>;

  /// The states of a ray. They are reals so that vectors can carry them beside the rest.
  static constexpr Real marching = 0;
  static constexpr Real bracketed = 1;  ///< The surface is between `front` and `inner`.
  static constexpr Real hit = 2;        ///< And they are as close as can be.
  static constexpr Real gave_up = 3;

  Packet() {}  // NOLINT(modernize-use-equals-default): that would have a vector zero them

  /// A ray that has missed stays marching, with nothing left ahead of it.
  bool is_live(int lane) const { return (state[lane] == marching) & (front[lane] < exit[lane]); }

  /// Where the chord across a bracket is zero, from 0 at its front to 1.
  Real root_share(int lane) const {
    const Real share = value[lane] / (value[lane] - inner_value[lane]);
    return ((share >= 0) & (share <= 1)) ? share : Real(0.5);
  }

  int row;
  int column;
  std::array<Row, 3> spread;
  Row speed;        ///< Distance for each unit of t.
  Row entry, exit;  ///< Of the window.
  Row state, steps;
  Row front, value;        ///< The ray is free up to its front, where the field has this value.
  Row is_sampled;          ///< 1 if `value` is up to date, and else 0.
  Row inner, inner_value;  ///< A place in the solid.
  Row trend;               ///< The slope between the last two samples.
};

/// Of pixels. It may reach past the picture.
struct Square {
  int row;
  int column;
  int side;

  /// One of 16.
  Square part(int i) const {
    return {row + i / 4 * (side / 4), column + i % 4 * (side / 4), side / 4};
  }
};

/// In each lane, the range of the spreads of some rays.
template <class Real>
using Bundles = std::array<field::IntervalRow<Real>, 3>;

/// The View and the window, in the precision of the rays.
template <class Real>
struct Lens {
  Lens(const View& view, const Region& window)
      : target(rounded(view.target)),
        forward(rounded(view.forward)),
        right(rounded(view.right, view.pitch)),
        up(rounded(view.up, view.pitch)),
        low(rounded(window.low)),
        high(rounded(window.high)),
        distance(static_cast<Real>(view.distance)),
        middle_row(static_cast<Real>(view.size.rows - 1) / 2),
        middle_column(static_cast<Real>(view.size.columns - 1) / 2) {}

  Real spread(int axis, int row, int column) const {
    return (static_cast<Real>(column) - middle_column) * right[axis] +
           (middle_row - static_cast<Real>(row)) * up[axis];
  }
  field::Interval<Real> spreads(int axis, const Square& square) const {
    const int down = up[axis] > 0 ? square.side - 1 : 0;
    const int across = right[axis] > 0 ? 0 : square.side - 1;
    return {spread(axis, square.row + down, square.column + across),
            spread(axis, square.row + square.side - 1 - down,
                   square.column + square.side - 1 - across)};
  }

  Real at(int axis, Real spread, Real t) const {
    return target[axis] + (t * forward[axis] + (distance + t) * spread);
  }
  /// The range of a coordinate over a stretch of a bundle of rays.
  field::Interval<Real> over(int axis, Real least, Real greatest, Real from, Real to) const {
    return {field::lesser(at(axis, least, from), at(axis, least, to)),
            field::greater(at(axis, greatest, from), at(axis, greatest, to))};
  }

  /// Makes the rays of a square, with their fronts where they enter the window.
  void cast(const Square& square, Size size, Packet<Real>& rays) const {
    using field::for_lanes;
    constexpr Real far = field::infinity<Real>;
    rays.row = square.row;
    rays.column = square.column;
    for_lanes([&, top = square.row, left = square.column](int lane) {
      const bool is_seen =
          (top + lane / packet_side < size.rows) & (left + lane % packet_side < size.columns);
      rays.entry[lane] = -distance;
      rays.exit[lane] = is_seen ? far : -far;
      rays.speed[lane] = 1;
    });
    for (int axis = 0; axis < 3; ++axis) {
      for_lanes([&, top = square.row, left = square.column](int lane) {
        const Real aside = spread(axis, top + lane / packet_side, left + lane % packet_side);
        const Real origin = at(axis, aside, 0);
        const Real pace = forward[axis] + aside;
        const Real first = (low[axis] - origin) / pace;
        const Real second = (high[axis] - origin) / pace;
        const Real stays = ((low[axis] <= origin) & (origin <= high[axis])) ? far : -far;
        rays.spread[axis][lane] = aside;
        rays.speed[lane] += aside * aside;
        rays.entry[lane] =
            field::greater(rays.entry[lane], pace == 0 ? -far : field::lesser(first, second));
        rays.exit[lane] =
            field::lesser(rays.exit[lane], pace == 0 ? stays : field::greater(first, second));
      });
    }
    for_lanes([&](int lane) {
      rays.speed[lane] = std::sqrt(rays.speed[lane]);
      rays.front[lane] = rays.inner[lane] = rays.entry[lane];
      rays.state[lane] = rays.marching;
      rays.steps[lane] = rays.is_sampled[lane] = rays.trend[lane] = 0;
      rays.value[lane] = rays.inner_value[lane] = 0;
    });
  }

  std::array<Real, 3> target, forward;
  std::array<Real, 3> right, up;  ///< The change in spread from one pixel to the next.
  std::array<Real, 3> low, high;
  Real distance, middle_row, middle_column;

 private:
  static std::array<Real, 3> rounded(const Triple& vector, double scale = 1) {
    return array_of<3>([&](int axis) { return static_cast<Real>(scale * vector[axis]); });
  }
};

}  // namespace ochre::solid
