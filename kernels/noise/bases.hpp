// The four noises, each written once for floats, doubles and numbers that carry a gradient.
//
// `steepest` bounds the gradient's length. Like the divisors that bring each noise into [-1, 1], it
// is the most that any choice of the random values can give, rounded up.
#pragma once

#include <array>
#include <numbers>

#include "kernels/dual.hpp"
#include "kernels/noise/lattice.hpp"

namespace ochre::noise {

using Axes = std::array<Axis, 3>;

template <class T>
using Places = std::array<Place<T>, 3>;

template <class T>
T number(auto value) {
  if constexpr (std::is_floating_point_v<T>)
    return static_cast<T>(value);
  else
    return {static_cast<double>(value)};
}

/// a b + c, rounded once on every platform.
template <class T>
T fused(T a, T b, T c) {
  if constexpr (std::is_floating_point_v<T>)
    return std::fma(a, b, c);
  else
    return a * b + c;
}

template <class T>
T mixed(T from, T to, T share) {
  return fused(share, to - from, from);
}

/// 6t^5 - 15t^4 + 10t^3, whose first two derivatives vanish at 0 and 1.
template <class T>
T faded(T t) {
  return t * t * t * fused(t, fused(t, number<T>(6), number<T>(-15)), number<T>(10));
}

/// Negated if the top bit of `sign` is set.
template <class T>
T flipped(Hash sign, T size) {
  if constexpr (std::is_floating_point_v<T>) {
    using Bits = lane::Bits<T>;
    return std::bit_cast<T>(std::bit_cast<Bits>(size) ^ Bits{sign & 1U << 31}
                                                            << (8 * sizeof(T) - 32));
  } else {
    return sign >> 31 == 0 ? size : -size;
  }
}

/// A lattice point's share of the noise, as a function of the offset in y alone.
template <class T>
struct Line {
  T level;
  T slope;

  T at(T dy) const { return fused(slope, dy, level); }
  Line towards(const Line& other, T share) const {
    return {mixed(level, other.level, share), mixed(slope, other.slope, share)};
  }
};

/// A random gradient times the offset. The gradients are (±1, ±1/2) and (±1/2, ±1) in the plane,
/// and (±1, ±1, ±1) in space. Both sets have the same variance in all directions, which is all that
/// the spectrum depends on, and come from a hash's bits with no table.
///
/// In space the slope is 1 too high, since a float that is 0 or 2 is a single bit. Callers take off
/// that `lift` after blending.
template <int dimensions, class T>
Line<T> gradient_line(Hash hash, T dx, T dz) {
  if constexpr (dimensions == 2) {
    constexpr Hash sign = 1U << 31;
    constexpr Hash doubling = 1U << 23;
    const Hash along = (hash & (sign | doubling)) | std::bit_cast<Hash>(0.5F);
    const Hash up = along ^ doubling ^ (hash << 1 & sign);
    return {number<T>(std::bit_cast<float>(along)) * dx, number<T>(std::bit_cast<float>(up))};
  } else {
    return {flipped(hash, dx) + flipped(hash << 2, dz),
            number<T>(std::bit_cast<float>(hash & 1U << 30))};
  }
}

/// Blends the corners of a cell: along x and z first, so that the rows of a grid can share that.
template <int count, class Corner>
struct Blended {
  static constexpr double cell_height = 1;

  /// The cell's lower face, for this cell along y.
  template <class T>
  static Line<T> face(const Axes& axes, const Place<T>& x, Hash y_cell, const Place<T>& z) {
    const auto edge = [&](Hash z_key, T dz) {
      const auto corner = [&](Hash x_cell, T dx) {
        return Corner::line(hash_of(key_of(x_cell) ^ z_key, y_cell), dx, dz);
      };
      return corner(x.cell, x.fraction)
          .towards(corner(axes[0].after(x.cell), x.fraction - 1), faded(x.fraction));
    };
    if constexpr (count == 2) {
      return edge(0, x.fraction);
    } else {
      const Line<T> line =
          edge(key_of(z.cell), z.fraction)
              .towards(edge(key_of(axes[2].after(z.cell)), z.fraction - 1), faded(z.fraction));
      return {line.level, line.slope - Corner::lift};
    }
  }

  template <class T>
  static T between(const Line<T>& below, const Line<T>& above, T fraction, T fade) {
    return number<T>(1 / Corner::amplitude) *
           mixed(below.at(fraction), above.at(fraction - 1), fade);
  }

  template <class T>
  static T at(const Axes& axes, const Places<T>& places) {
    const auto& [x, y, z] = places;
    return between(face(axes, x, y.cell, z), face(axes, x, axes[1].after(y.cell), z), y.fraction,
                   faded(y.fraction));
  }
};

/// Gradient noise (Perlin, 1985), with the fade of his "Improving noise" (2002).
template <int count>
struct Perlin : Blended<count, Perlin<count>> {
  static constexpr double amplitude = count == 2 ? 0.756 : 1.5001;
  static constexpr double least = -1;
  static constexpr double steepest = (count == 2 ? 2.32 : 4.63) / amplitude;
  static constexpr int lift = 1;

  template <class T>
  static Line<T> line(Hash hash, T dx, T dz) {
    return gradient_line<count>(hash, dx, dz);
  }
};

/// Uniform random values, blended.
template <int count>
struct Values : Blended<count, Values<count>> {
  static constexpr double amplitude = 1.00001;
  static constexpr double least = -1;
  static constexpr double steepest = 3.76;
  static constexpr int lift = 0;

  template <class T>
  static Line<T> line(Hash hash, T /*dx*/, T /*dz*/) {
    return {number<T>(0x1p-23) * number<T>(static_cast<std::int32_t>(hash) >> 8), number<T>(0)};
  }
};

/// Gradients under radial bumps (r^2 - d^2)^4, at the vertices of a mesh of simplices: equilateral
/// triangles, or the tetrahedra of the body-centred cubic lattice. Either is a box lattice with a
/// second one through its centres, so it tiles along the axes. At most two points of each reach us.
template <int count>
struct Simplex {
  static constexpr double amplitude = count == 2 ? 0.06977 : 0.0161;
  static constexpr double least = -1;
  static constexpr double steepest = (count == 2 ? 0.42 : 0.126) / amplitude;
  static constexpr double cell_height = count == 2 ? std::numbers::sqrt3 : 1;

  /// The nearest and the next lattice plane across an axis.
  template <class T>
  struct Planes {
    Hash near_cell;
    Hash next_cell;
    T near;
    T next;
  };

  template <class T>
  static T at(const Axes& axes, const Places<T>& places) {
    const auto corners = array_of<3>([&](int i) {
      const auto [cell, t] = places[i];
      const bool is_low = t < number<T>(0.5);
      const Hash high = axes[i].after(cell);
      return Planes<T>{is_low ? cell : high, is_low ? high : cell, is_low ? t : t - 1,
                       is_low ? t - 1 : t};
    });
    const auto centres = array_of<3>([&](int i) {
      const auto [cell, t] = places[i];
      const bool is_low = t < number<T>(0.5);
      const Hash next = is_low ? axes[i].before(cell) : axes[i].after(cell);
      return Planes<T>{cell, next, t - number<T>(0.5),
                       t + (is_low ? number<T>(0.5) : number<T>(-1.5))};
    });
    return number<T>(1 / amplitude) * (nearest_two(corners, 0) + nearest_two(centres, 0x68e31da4));
  }

  template <class T>
  static T nearest_two(const std::array<Planes<T>, 3>& planes, Hash lattice) {
    const auto size = [&](int i) { return planes[i].near * planes[i].near; };
    const bool across_x = count == 2 || !((size(0) < size(1)) | (size(0) < size(2)));
    const bool across_y = !across_x & !(size(1) < size(2));
    const auto bump = [&](bool next_x, bool next_y, bool next_z) {
      const auto cell = [&](int i, bool is_next) {
        return is_next ? planes[i].next_cell : planes[i].near_cell;
      };
      const auto offset = [&](int i, bool is_next) {
        return is_next ? planes[i].next : planes[i].near;
      };
      const T dx = offset(0, next_x);
      const T dy = number<T>(cell_height) * offset(1, next_y);
      const T dz = offset(2, next_z);
      const Hash keys =
          lattice ^ key_of(cell(0, next_x)) ^ (count == 3 ? key_of(cell(2, next_z)) : 0);
      const T flat = count == 2 ? number<T>(0.75) : fused(-dz, dz, number<T>(0.5));
      const T room = fused(-dx, dx, fused(-dy, dy, flat));
      const T weight = room < number<T>(0) ? number<T>(0) : room * room;
      const Line<T> line = gradient_line<count>(hash_of(keys, cell(1, next_y)), dx, dz);
      return weight * weight * Line<T>{line.level, line.slope - (count == 3)}.at(dy);
    };
    return bump(false, false, false) + bump(across_x, across_y, !(across_x | across_y));
  }
};

/// The distance to the nearest of one random point in each cell (after Worley, 1996). It is cut off
/// at 1, which makes a search of the adjacent cells exact.
template <int count>
struct Worley {
  static constexpr double cell_height = 1;
  static constexpr double least = 0;
  static constexpr double steepest = 1;

  template <class T>
  static T at(const Axes& axes, const Places<T>& places) {
    const auto cells = array_of<3>([&](int i) {
      const std::uint32_t cell = places[i].cell;
      return std::array{axes[i].before(cell), cell, axes[i].after(cell)};
    });
    constexpr int neighbours = count == 2 ? 9 : 27;
    T nearest = number<T>(1);
#pragma GCC unroll 27
    for (int n = 0; n < neighbours; ++n) {
      const Hash rough =
          hash_of(key_of(cells[0][n % 3]) ^ (count == 3 ? key_of(cells[2][n / 9]) : 0),
                  cells[1][n / 3 % 3]);
      const Hash hash = rough ^ rough >> 16;
      const auto offset = [&](int axis, int step) {
        return fused(number<T>(-0x1p-32), number<T>(static_cast<std::int32_t>(hash << 10 * axis)),
                     places[axis].fraction - number<T>(step - 0.5));
      };
      const T dx = offset(0, n % 3);
      const T dy = offset(1, n / 3 % 3);
      const T dz = offset(2, n / 9);
      const T distance = fused(dx, dx, count == 3 ? fused(dy, dy, dz * dz) : dy * dy);
      nearest = nearest < distance ? nearest : distance;
    }
    using std::sqrt;
    return sqrt(nearest);
  }
};

}  // namespace ochre::noise
