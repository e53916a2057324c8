#include "kernels/cracks/flood.hpp"

#include <array>

#include "kernels/cracks/wavefront.hpp"
#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::cracks {
namespace {

using Strip = Wavefront::Strip;
using Offset = BasicPoint<float>;

// A pixel's state is its parent with the first flag, then a seed with the second, then that seed.
constexpr std::uint32_t vacant = 1U << 31;
constexpr std::uint32_t claimed = 1U << 30;

/// What both methods know. It is a view, small enough for a loop to copy into registers.
struct Territory {
  Size size;
  std::uint32_t* states;
  const float* seed_x;
  const float* seed_y;
  const std::uint32_t* parent_of;
  float x_weight;  ///< 0 if seeds are rows.

  int index(Place place) const { return row_of(place) * size.columns + column_of(place); }

  /// Left, right, above and below.
  std::array<Place, 4> neighbours(Place place) const {
    const int row = row_of(place);
    const int column = column_of(place);
    return {place_of(row, (column == 0 ? size.columns : column) - 1),
            place_of(row, column + 1 == size.columns ? 0 : column + 1),
            place_of((row == 0 ? size.rows : row) - 1, column),
            place_of(row + 1 == size.rows ? 0 : row + 1, column)};
  }

  Offset from_seed(Place place, std::uint32_t seed) const {
    const auto along = [](int pixel, float start, int period) {
      return shorter_way(static_cast<float>(pixel) + 0.5F - start, static_cast<float>(period));
    };
    const auto number = static_cast<int>(seed);
    return {x_weight * along(column_of(place), seed_x[number], size.columns),
            along(row_of(place), seed_y[number], size.rows)};
  }

  float squared_distance(Place place, std::uint32_t seed) const {
    const auto [x, y] = from_seed(place, seed);
    return x * x + y * y;
  }

  /// Whether another cell in the same parent has a claim that is not yet final.
  bool is_contested(std::uint32_t state, std::uint32_t seed) const {
    // One test, that is seldom true, in place of two that often are.
    return (state ^ claimed ^ seed) - 1 < claimed - 1 &&
           parent_of[state ^ claimed] == parent_of[seed];
  }
};

class PointwiseRule {
 public:
  PointwiseRule(const Territory& land, const Ground& ground) : land_(land), ground_(ground) {}

  void operator()(std::span<const Place> due, Strip& strip) const {
    for (std::size_t first = 0; first < due.size(); first += batch) {
      Claims claims;
      const int count =
          claim_around(due.subspan(first, std::min(batch, due.size() - first)), claims);
      set_ticks(claims, count);
      for (int i = 0; i < count; ++i) strip.schedule(claims.places[i], claims.ticks[i]);
    }
  }

 private:
  static constexpr std::size_t batch = 256;
  static constexpr float ticks_a_pixel = 2;

  struct Claims {
    std::array<Place, 4 * batch> places;
    std::array<std::uint32_t, 4 * batch> seeds;
    std::array<float, 4 * batch> slowness;
    std::array<int, 4 * batch> ticks;
  };

  /// Whether a neighbour is vacant cannot be predicted, so nothing branches on it.
  int claim_around(std::span<const Place> due, Claims& claims) const {
    const Territory land = land_;
    for (const Place place : due) {
      const std::uint32_t* const state = land.states + land.index(place);
      __builtin_prefetch(state);
      __builtin_prefetch(row_of(place) == 0 ? state : state - land.size.columns);
      __builtin_prefetch(row_of(place) + 1 == land.size.rows ? state : state + land.size.columns);
    }
    int count = 0;
    for (const Place place : due) {
      std::uint32_t& own = land.states[land.index(place)];
      if ((own & claimed) == 0) continue;
      const std::uint32_t seed = own ^= claimed;
      const std::uint32_t open = vacant | land.parent_of[seed];
#pragma GCC unroll 4
      for (const Place next : land.neighbours(place)) {
        std::uint32_t& state = land.states[land.index(next)];
        std::uint32_t takes = state == open;
        if (land.is_contested(state, seed)) [[unlikely]]
          takes = land.squared_distance(next, seed) < land.squared_distance(next, state ^ claimed);
        state ^= -takes & (state ^ (claimed | seed));
        claims.places[count] = next;
        claims.seeds[count] = seed;
        count += static_cast<int>(takes);
      }
    }
    return count;
  }

  void set_ticks(Claims& claims, int count) const {
    const float* const slowness = ground_.slowness.values.data();
    for (int i = 0; i < count; ++i) claims.slowness[i] = slowness[land_.index(claims.places[i])];
    vectorized([&claims, count, land = land_] {
      for (int i = 0; i < count; ++i) {
        const float distance = std::sqrt(land.squared_distance(claims.places[i], claims.seeds[i]));
        claims.ticks[i] = static_cast<int>(ticks_a_pixel * distance * claims.slowness[i]);
      }
    });
    for (int i = 0; ground_.guide != nullptr && i < count; ++i) {
      const float guide = ground_.guide->values[land_.index(claims.places[i])];
      claims.ticks[i] += static_cast<int>(ticks_a_pixel * ground_.fence_height * guide);
    }
  }

  Territory land_;
  Ground ground_;
};

class PathRule {
 public:
  PathRule(const Territory& land, const Ground& ground, Surface& times)
      : land_(land), ground_(ground), times_(times.values.data()) {}

  void start_at(Place place, std::uint32_t seed) const {
    times_[land_.index(place)] = cost_at(place) * std::sqrt(land_.squared_distance(place, seed));
  }

  void operator()(std::span<const Place> due, Strip& strip) const {
    for (const Place place : due) {
      for (const Place next : land_.neighbours(place)) {
        __builtin_prefetch(land_.states + land_.index(next));
        __builtin_prefetch(times_ + land_.index(next));
        __builtin_prefetch(&ground_.slowness.values[land_.index(next)]);
      }
    }
    for (const Place place : due) {
      std::uint32_t& own = land_.states[land_.index(place)];
      if ((own & claimed) == 0) continue;
      const std::uint32_t seed = own ^= claimed;
      // Its neighbours in the same tick may not have had their turn, but they have a time.
      float& time = times_[land_.index(place)];
      time = std::min(time, arrival(place, seed));
      for (const Place next : land_.neighbours(place)) offer(next, seed, strip);
    }
  }

 private:
  static constexpr float ticks_a_pixel = 4;

  static int tick_of(float time) { return static_cast<int>(ticks_a_pixel * time); }

  float cost_at(Place place) const {
    const int index = land_.index(place);
    return ground_.slowness.values[index] +
           (ground_.guide == nullptr ? 0 : ground_.fence_height * ground_.guide->values[index]);
  }

  void offer(Place place, std::uint32_t seed, Strip& strip) const {
    std::uint32_t& state = land_.states[land_.index(place)];
    const bool is_open = state == (vacant | land_.parent_of[seed]);
    if (!is_open && state != (claimed | seed) && !land_.is_contested(state, seed)) return;
    float& known = times_[land_.index(place)];
    const float time = arrival(place, seed);
    if (time >= known) return;
    if (is_open || tick_of(time) < tick_of(known)) strip.schedule(place, tick_of(time));
    state = claimed | seed;
    known = time;
  }

  /// When the front from `seed` gets to a pixel, from the times around it.
  float arrival(Place place, std::uint32_t seed) const {
    const auto [x, y] = land_.from_seed(place, seed);
    const float squared = x * x + y * y;
    const float distance = std::sqrt(squared);
    const float inverse = 1 / std::max(distance, 1e-3F);
    const float cost = cost_at(place);
    const std::array<Place, 4> around = land_.neighbours(place);

    struct Upwind {
      float own;      ///< The earlier of the cell's two neighbours, as if the front were straight.
      float rival;    ///< The time of the neighbour towards the seed, if another cell has it.
      float outward;  ///< What the step from `own` costs a front that comes straight from the seed.
      float slope;    ///< The same for a step away from the seed.
    };
    const auto upwind = [&](Place before, Place after, float offset, float weight) {
      const auto is_own = [&](Place next) {
        return (land_.states[land_.index(next)] & ~claimed) == seed;
      };
      const auto own_time = [&](Place next) {
        return is_own(next) ? times_[land_.index(next)] : HUGE_VALF;
      };
      const float outward = own_time(before) <= own_time(after) ? offset : -offset;
      const float bend =
          std::sqrt(std::max(squared - 2 * outward + weight, 0.0F)) - distance + outward * inverse;
      const Place inward = offset > 0 ? before : after;
      return Upwind{std::min(own_time(before), own_time(after)) - cost * std::min(bend, 0.5F),
                    is_own(inward) ? HUGE_VALF : times_[land_.index(inward)],
                    cost * outward * inverse, cost * std::abs(offset) * inverse};
    };
    const Upwind across = upwind(around[0], around[1], x, land_.x_weight);
    const Upwind down = upwind(around[2], around[3], y, 1);
    // Where a rival hides the cell's own time, guess it. Else cracks would cling to the axes.
    const auto time_along = [](const Upwind& axis, const Upwind& other) {
      if (other.outward <= 0) return axis.own;
      return std::min(axis.own, std::max(axis.rival, other.own + other.outward - axis.slope));
    };
    const float first = time_along(across, down);
    const float second = time_along(down, across);
    const float gap = std::abs(first - second);
    if (!(gap < cost)) return std::min(first, second) + cost;
    return (first + second + std::sqrt(2 * cost * cost - gap * gap)) / 2;
  }

  Territory land_;
  Ground ground_;
  float* times_;
};

Labels all_vacant(Size size, const Labels* parents) {
  Labels states({});
  states.size = size;
  states.values.resize(size.pixels());  // In huge pages, as the front is all over them.
  in_parallel(size.rows, size.columns, [&](int first, int end) {
    for (std::size_t i = size.index(first, 0); i < size.index(end, 0); ++i)
      states.values[i] = vacant | (parents == nullptr ? 0 : parents->values[i]);
  });
  return states;
}

}  // namespace

Labels flood(const Seeds& seeds, const Ground& ground, Method method, const Labels* parents) {
  Labels labels = all_vacant(seeds.size, parents);
  std::vector<float> seed_x;
  std::vector<float> seed_y;
  std::vector<std::uint32_t> parent_of;
  for (std::size_t seed = 0; seed < seeds.points.size(); ++seed) {
    seed_x.push_back(static_cast<float>(seeds.points[seed].x));
    seed_y.push_back(static_cast<float>(seeds.points[seed].y));
    parent_of.push_back(labels.values[seeds.pixel(seed)] ^ vacant);
  }
  const Territory land{seeds.size,    labels.values.data(), seed_x.data(),
                       seed_y.data(), parent_of.data(),     seeds.are_rows ? 0.0F : 1.0F};

  Surface times(method == Method::path ? seeds.size : Size{}, HUGE_VALF);
  const PathRule path(land, ground, times);
  Wavefront front(seeds.size);
  for (std::uint32_t seed = 0; seed < seeds.points.size(); ++seed) {
    const auto first = static_cast<int>(seed_x[seed]);
    for (int column = first; column < (seeds.are_rows ? seeds.size.columns : first + 1); ++column) {
      const Place place = place_of(static_cast<int>(seed_y[seed]), column);
      land.states[land.index(place)] = claimed | seed;
      if (method == Method::path) path.start_at(place, seed);
      front.start_at(place);
    }
  }
  front.spread(method == Method::path ? Wavefront::Visit(path) : PointwiseRule(land, ground));
  return labels;
}

}  // namespace ochre::cracks
