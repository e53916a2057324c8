#include "kernels/cracks/flood.hpp"

#include "kernels/cracks/eikonal.hpp"
#include "kernels/cracks/territory.hpp"
#include "kernels/parallel.hpp"

namespace ochre::cracks {
namespace {

using Strip = Wavefront::Strip;

/// Pixels, each with a seed that would take it. Whether one is wanted cannot be predicted, so
/// adding it does not branch.
struct Claims {
  template <class T>
  using Each = std::array<T, std::size_t{4} * batch + 1>;

  Each<Place> places;
  Each<int> indices;
  Each<std::uint32_t> seeds;
  std::size_t count = 0;

  void add(Place place, int index, std::uint32_t seed, bool is_wanted) {
    places[count] = place;
    indices[count] = index;
    seeds[count] = seed;
    count += static_cast<std::size_t>(is_wanted);
  }
};

struct PointwiseRule {
  static constexpr float ticks_a_pixel = 2;

  Territory territory;
  const float* slowness;
  const float* fences;  ///< Optional.

  void operator()(std::span<const Place> due, Strip& strip) const {
    const Territory land = territory;
    const Surroundings<batch> around(land, due);
    around.touch(land.states, due.size());
    Claims claims;
    for (std::size_t i = 0; i < due.size(); ++i) {
      std::uint32_t& own = land.states[around.own[i]];
      if ((own & claimed) == 0) continue;
      const std::uint32_t seed = own ^= claimed;
      const std::uint32_t open = vacant | land.parent_of[seed];
      around.prefetch(slowness, i);
#pragma GCC unroll 4
      for (int way = 0; way < 4; ++way) {
        const Place next = around.places[way][i];
        std::uint32_t& state = land.states[around.indices[way][i]];
        bool takes = state == open;
        if (land.is_contested(state, seed)) [[unlikely]]
          takes = land.rank(next, seed) < land.rank(next, state ^ claimed);
        state ^= -static_cast<std::uint32_t>(takes) & (state ^ (claimed | seed));
        claims.add(next, around.indices[way][i], seed, takes);
      }
    }
    schedule(claims, strip);
  }

  void schedule(const Claims& claims, Strip& strip) const {
    Claims::Each<float> times;
    vectorized([&, land = territory] {
      for (std::size_t i = 0; i < claims.count; ++i) {
        times[i] = std::sqrt(land.squared_distance(claims.places[i], claims.seeds[i])) *
                   slowness[claims.indices[i]];
      }
    });
    for (std::size_t i = 0; fences != nullptr && i < claims.count; ++i)
      times[i] += fences[claims.indices[i]];
    for (std::size_t i = 0; i < claims.count; ++i)
      strip.schedule(claims.places[i], static_cast<int>(ticks_a_pixel * times[i]));
  }
};

struct PathRule {
  static constexpr float ticks_a_pixel = 3;

  Territory territory;
  const float* costs;
  float* times;

  static int tick_of(float time) { return static_cast<int>(std::min(ticks_a_pixel * time, 2e9F)); }

  void operator()(std::span<const Place> due, Strip& strip) const {
    const Territory land = territory;
    const Surroundings<batch> around(land, due);
    around.touch(land.states, due.size());
    Claims settled;
    Claims offers;
    for (std::size_t i = 0; i < due.size(); ++i) {
      std::uint32_t& own = land.states[around.own[i]];
      if ((own & claimed) == 0) continue;
      const std::uint32_t seed = own ^= claimed;
      settled.add(due[i], around.own[i], seed, true);
      around.prefetch(times, i);
      around.prefetch(costs, i);
#pragma GCC unroll 4
      for (int way = 0; way < 4; ++way) {
        const std::uint32_t state = land.states[around.indices[way][i]];
        const int reasons = (state == (vacant | land.parent_of[seed])) +
                            (state == (claimed | seed)) + land.is_contested(state, seed);
        offers.add(around.places[way][i], around.indices[way][i], seed, reasons > 0);
      }
    }
    // Neighbours in the same tick may not have had their turn, but by now they have a time.
    const Claims::Each<float> revised = arrivals(settled);
    for (std::size_t i = 0; i < settled.count; ++i)
      times[settled.indices[i]] = std::min(times[settled.indices[i]], revised[i]);

    const Claims::Each<float> offered = arrivals(offers);
    for (std::size_t i = 0; i < offers.count; ++i) {
      const int index = offers.indices[i];
      if (offered[i] >= times[index] || land.states[index] < claimed) continue;
      if (tick_of(offered[i]) < tick_of(times[index]))
        strip.schedule(offers.places[i], tick_of(offered[i]));
      land.states[index] = claimed | offers.seeds[i];
      times[index] = offered[i];
    }
  }

  Claims::Each<float> arrivals(const Claims& claims) const {
    const Surroundings<4 * batch> around(territory, std::span(claims.places).first(claims.count));
    Claims::Each<float> found;
    vectorized([&, rule = *this] {
      const Territory& land = rule.territory;
#ifndef __clang__
#pragma GCC ivdep
#endif
      for (std::size_t i = 0; i < claims.count; ++i) {
        const std::uint32_t seed = claims.seeds[i];
        const auto axis = [&](int way, float offset, float weight) {
          const int before = around.indices[way][i];
          const int after = around.indices[way + 1][i];
          return Stencil{offset,
                         weight,
                         (land.states[before] & ~claimed) == seed,
                         (land.states[after] & ~claimed) == seed,
                         rule.times[before],
                         rule.times[after]};
        };
        const auto [x, y] = land.from_seed(claims.places[i], seed);
        found[i] = arrival(axis(0, x, land.x_weight), axis(2, y, 1), rule.costs[claims.indices[i]]);
      }
    });
    return found;
  }
};

int weaves(Size size) { return (size.rows - 1) / woven_rows + 1; }

/// `value` takes a pixel's place in a plain raster.
template <class Value>
auto woven(Size size, const Value& value) {
  // In huge pages, as the front is all over them.
  Buffer<decltype(value(0))> array(size.index(woven_rows * weaves(size), 0));
  in_parallel(weaves(size), size.index(woven_rows, 0), [&](int first, int end) {
    for (int top = woven_rows * first; top < woven_rows * end; top += woven_rows) {
      std::array<std::size_t, woven_rows> starts;
      for (int k = 0; k < woven_rows; ++k)
        starts[k] = size.index(std::min(top + k, size.rows - 1), 0);
      vectorized([=, out = &array[starts[0]]] {
        for (std::ptrdiff_t column = 0; column < size.columns; ++column) {
          for (int k = 0; k < woven_rows; ++k)
            out[woven_rows * column + k] = value(starts[k] + column);
        }
      });
    }
  });
  return array;
}

Labels unwoven(Buffer<std::uint32_t> array, Size size) {
  in_parallel(weaves(size), size.index(woven_rows, 0), [&](int first, int end) {
    std::vector<std::uint32_t> weave(size.index(woven_rows, 0));
    for (int top = woven_rows * first; top < woven_rows * end; top += woven_rows) {
      std::copy_n(&array[size.index(top, 0)], weave.size(), weave.data());
      vectorized([columns = size.columns, from = weave.data(), out = &array[size.index(top, 0)]] {
        for (std::ptrdiff_t k = 0; k < woven_rows; ++k) {
          for (std::ptrdiff_t i = 0; i < columns; ++i)
            out[k * columns + i] = from[woven_rows * i + k];
        }
      });
    }
  });
  array.resize(size.pixels());
  Labels labels({});
  labels.size = size;
  labels.values = std::move(array);
  return labels;
}

/// `start(place, seed)` is called for each pixel that a seed begins with.
template <class Rule, class Start>
void spread(const Rule& rule, const Seeds& seeds, const Start& start) {
  const Territory& land = rule.territory;
  Wavefront front(seeds.size);
  for (std::uint32_t seed = 0; seed < seeds.points.size(); ++seed) {
    const auto first = static_cast<int>(land.seed_x[seed]);
    for (int column = first; column < (seeds.are_rows ? seeds.size.columns : first + 1); ++column) {
      const Place place = place_of(static_cast<int>(land.seed_y[seed]), column);
      land.states[land.index(place)] = claimed | seed;
      start(place, seed);
      front.start_at(place);
    }
  }
  front.spread([&](std::span<const Place> due, Strip& strip) {
    for (std::size_t first = 0; first < due.size(); first += batch)
      rule(due.subspan(first, std::min<std::size_t>(batch, due.size() - first)), strip);
  });
}

}  // namespace

Labels flood(const Seeds& seeds, const Ground& ground, Method method, const Labels* parents) {
  const Size size = seeds.size;
  const std::uint32_t* const walls = parents == nullptr ? nullptr : parents->values.data();
  Buffer<std::uint32_t> states =
      walls == nullptr ? woven(size, [](std::size_t) { return vacant; })
                       : woven(size, [=](std::size_t i) { return vacant | walls[i]; });
  std::vector<float> seed_x;
  std::vector<float> seed_y;
  std::vector<std::uint32_t> parent_of;
  for (std::size_t seed = 0; seed < seeds.points.size(); ++seed) {
    seed_x.push_back(static_cast<float>(seeds.points[seed].x));
    seed_y.push_back(static_cast<float>(seeds.points[seed].y));
    parent_of.push_back(walls == nullptr ? 0 : walls[seeds.pixel(seed)]);
  }
  const Territory land{size,          states.data(),    seed_x.data(),
                       seed_y.data(), parent_of.data(), seeds.are_rows ? 0.0F : 1.0F};

  const auto slowness = [values = ground.slowness.values.data()](std::size_t i) {
    return values[i];
  };
  const float* const guide = ground.guide == nullptr ? nullptr : ground.guide->values.data();
  const auto fence = [guide, height = ground.fence_height](std::size_t i) {
    return height * guide[i];
  };
  if (method == Method::pointwise) {
    const Buffer<float> factors = woven(size, slowness);
    const Buffer<float> fences = guide == nullptr ? Buffer<float>() : woven(size, fence);
    spread(PointwiseRule{land, factors.data(), guide == nullptr ? nullptr : fences.data()}, seeds,
           [](Place, std::uint32_t) {});
  } else {
    const Buffer<float> costs =
        guide == nullptr ? woven(size, slowness)
                         : woven(size, [=](std::size_t i) { return slowness(i) + fence(i); });
    Buffer<float> times = woven(size, [](std::size_t) { return HUGE_VALF; });
    spread(PathRule{land, costs.data(), times.data()}, seeds, [&](Place place, std::uint32_t seed) {
      times[land.index(place)] =
          costs[land.index(place)] * std::sqrt(land.squared_distance(place, seed));
    });
  }
  return unwoven(std::move(states), size);
}

}  // namespace ochre::cracks
