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

template <class T>
T mixed(T from, T to, T share) {
  return from + share * (to - from);
}

// With `?:` for these two, GCC merges the conditions of a cell's corners into a tangle of masks.

/// Negated if the top bit of `sign` is set.
template <class T>
T flipped(Hash sign, T size) {
  if constexpr (std::is_floating_point_v<T>) {
    using Bits = lane::Bits<T>;
    return std::bit_cast<T>(std::bit_cast<Bits>(size) ^ Bits{sign & 1U << 31} << (8 * sizeof(T) - 32));
  } else {
    return sign >> 31 == 0 ? size : -size;
  }
}

template <class T>
T chosen(bool is_first, T first, T second) {
  if constexpr (std::is_floating_point_v<T>) {
    using Bits = lane::Bits<T>;
    const Bits mask = -Bits{is_first};
    return std::bit_cast<T>((std::bit_cast<Bits>(first) & mask) | (std::bit_cast<Bits>(second) & ~mask));
  } else {
    return is_first ? first : second;
  }
}

/// 6t^5 - 15t^4 + 10t^3, whose first two derivatives vanish at 0 and 1.
template <class T>
T faded(T t) {
  return t * t * t * (t * (6 * t - 15) + 10);
}

/// A lattice point's share of the noise, as a function of the offset in y alone.
template <class T>
struct Line {
  T level;
  T slope;

  T at(T dy) const { return level + slope * dy; }
  Line towards(const Line& other, T share) const {
    return {mixed(level, other.level, share), mixed(slope, other.slope, share)};
  }
};

/// A random gradient times the offset. The plane has eight unit gradients, none along an axis, and
/// space has the twelve edges of a cube, all equally likely.
template <int dimensions, class T>
Line<T> gradient_line(Hash hash, T dx, T dz) {
  const auto order = static_cast<std::int32_t>(hash);
  if constexpr (dimensions == 2) {
    const T cos = number<T>(0.9238795325112867);
    const T sin = number<T>(0.3826834323650898);
    return {flipped(hash << 1, order < 0 ? sin : cos) * dx, flipped(hash << 2, order < 0 ? cos : sin)};
  } else {
    constexpr std::int32_t third = 0x2aaaaaab;
    const T first = flipped(hash << 11, chosen(order < -third, dz, dx));
    const bool has_y = order < third;
    const T second = flipped(hash << 12, chosen(has_y, number<T>(1), dz));
    return {first + chosen(has_y, number<T>(0), second), chosen(has_y, second, number<T>(0))};
  }
}

/// Blends the corners of a cell: along x and z first, so that the rows of a grid can share that.
template <int count, class Corner>
struct Blended {
  static constexpr int dimensions = count;

  /// The cell's face at this key of y.
  template <class T>
  static Line<T> face(const Axes& axes, const Place<T>& x, Hash y_key, const Place<T>& z) {
    const auto edge = [&](Hash keys, T dz) {
      const Line<T> left = Corner::line(scrambled(keys ^ axes[0].key(x.cell)), x.fraction, dz);
      return left.towards(
          Corner::line(scrambled(keys ^ axes[0].key(axes[0].after(x.cell))), x.fraction - 1, dz),
          faded(x.fraction));
    };
    if constexpr (dimensions == 2) {
      return edge(y_key, x.fraction);
    } else {
      return edge(y_key ^ axes[2].key(z.cell), z.fraction)
          .towards(edge(y_key ^ axes[2].key(axes[2].after(z.cell)), z.fraction - 1),
                   faded(z.fraction));
    }
  }

  template <class T>
  static T between(const Line<T>& below, const Line<T>& above, T fraction) {
    return number<T>(1 / Corner::amplitude) *
           mixed(below.at(fraction), above.at(fraction - 1), faded(fraction));
  }

  template <class T>
  static T at(const Axes& axes, const Places<T>& places) {
    const auto& [x, y, z] = places;
    return between(face(axes, x, axes[1].key(y.cell), z),
                   face(axes, x, axes[1].key(axes[1].after(y.cell)), z), y.fraction);
  }
};

/// Gradient noise (Perlin, "Improving noise", 2002).
template <int count>
struct Perlin : Blended<count, Perlin<count>> {
  static constexpr double amplitude = count == 2 ? 0.661 : 1.0365;
  static constexpr double least = -1;
  static constexpr double steepest = (count == 2 ? 2.07 : 3.76) / amplitude;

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
  static constexpr int dimensions = count;
  static constexpr double amplitude = count == 2 ? 0.06199 : 0.01301;
  static constexpr double least = -1;
  static constexpr double steepest = (count == 2 ? 0.373 : 0.0908) / amplitude;
  static constexpr double cell_height = count == 2 ? std::numbers::sqrt3 : 1;

  /// The nearest and the next lattice plane across an axis.
  template <class T>
  struct Planes {
    Hash near_key;
    Hash next_key;
    T near;
    T next;
  };

  template <class T>
  static T at(const Axes& axes, const Places<T>& places) {
    const auto corners = array_of<3>([&](int i) {
      const auto [cell, t] = places[i];
      const bool is_low = t < number<T>(0.5);
      const Hash low = axes[i].key(cell);
      const Hash high = axes[i].key(axes[i].after(cell));
      return Planes<T>{is_low ? low : high, is_low ? high : low, is_low ? t : t - 1,
                       is_low ? t - 1 : t};
    });
    const auto centres = array_of<3>([&](int i) {
      const auto [cell, t] = places[i];
      const bool is_low = t < number<T>(0.5);
      const Hash next = axes[i].key(is_low ? axes[i].before(cell) : axes[i].after(cell));
      return Planes<T>{axes[i].key(cell), next, t - number<T>(0.5),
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
      const auto key = [&](int i, bool is_next) {
        return is_next ? planes[i].next_key : planes[i].near_key;
      };
      const auto offset = [&](int i, bool is_next) {
        return is_next ? planes[i].next : planes[i].near;
      };
      const T dx = offset(0, next_x);
      const T dy = number<T>(cell_height) * offset(1, next_y);
      const T dz = offset(2, next_z);
      const Hash keys =
          lattice ^ key(0, next_x) ^ key(1, next_y) ^ (count == 3 ? key(2, next_z) : 0);
      const T room = (count == 2 ? number<T>(0.75) : number<T>(0.5) - dz * dz) - dx * dx - dy * dy;
      const T weight = room < number<T>(0) ? number<T>(0) : room * room;
      return weight * weight * gradient_line<count>(scrambled(keys), dx, dz).at(dy);
    };
    return bump(false, false, false) + bump(across_x, across_y, !(across_x | across_y));
  }
};

/// The distance to the nearest of one random point in each cell (after Worley, 1996). It is cut off
/// at 1, which makes a search of the adjacent cells exact.
template <int count>
struct Worley {
  static constexpr int dimensions = count;
  static constexpr double least = 0;
  static constexpr double steepest = 1;

  template <class T>
  static T at(const Axes& axes, const Places<T>& places) {
    const auto keys = array_of<3>([&](int i) {
      const std::uint32_t cell = places[i].cell;
      return std::array{axes[i].key(axes[i].before(cell)), axes[i].key(cell),
                        axes[i].key(axes[i].after(cell))};
    });
    constexpr int neighbours = count == 2 ? 9 : 27;
    T nearest = number<T>(1);
#pragma GCC unroll 27
    for (int n = 0; n < neighbours; ++n) {
      const Hash rough =
          scrambled(keys[0][n % 3] ^ keys[1][n / 3 % 3] ^ (count == 3 ? keys[2][n / 9] : 0));
      const Hash hash = rough ^ rough >> 16;
      const auto square = [&](int axis, int step) {
        const T within =
            number<T>(0x1p-10) * number<T>(static_cast<int>(hash >> (22 - 10 * axis) & 1023));
        const T offset = places[axis].fraction - number<T>(step - 1 + 0x1p-11) - within;
        return offset * offset;
      };
      T distance = square(0, n % 3) + square(1, n / 3 % 3);
      if constexpr (count == 3) distance = distance + square(2, n / 9);
      nearest = nearest < distance ? nearest : distance;
    }
    using std::sqrt;
    return sqrt(nearest);
  }
};

}  // namespace ochre::noise
