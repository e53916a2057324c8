#include "analysis/chaos/horizon.hpp"

#include <algorithm>

#include "analysis/statistics/location.hpp"
#include "kernels/dynamics/swarm.hpp"

namespace ochre::analysis {
namespace {

using namespace dynamics;

/// What became of one orbit and its two twins.
struct Triple {
  std::array<std::int64_t, 2> parted_at{};       ///< 0 for never.
  std::array<std::vector<double>, 2> distances;  ///< At each rung. Infinite after an escape.
  bool has_escaped = false;
};

/// At least the next number that has so many bits, or rounding would make the two one.
double moved(double x, double offset, int bits) {
  return x + (std::isnormal(x) ? std::max(offset, std::ldexp(2.0, std::ilogb(x) - bits)) : offset);
}

/// At each rung of a ladder of steps, shows `visit` the orbits and then their two kinds of twin.
void follow_triples(const Scheme& scheme, std::span<const Orbit> orbits, HorizonSearch search,
                    std::span<const std::int64_t> ladder, Triple* triples,
                    const std::function<void(std::span<const Swarm>)>& visit) {
  std::vector<Swarm> swarms{{scheme, orbits}};
  swarms[0].settle();
  swarms.resize(3, Swarm(swarms[0]));
  for (double& x : swarms[1].states[0]) x = moved(x, search.offset, scheme.noise.bits);
  swarms[2].branch_noise();

  const int dimensions = scheme.system->dimensions();
  std::int64_t now = 0;
  for (const std::int64_t rung : ladder) {
    while (now < rung) {
      const auto steps = static_cast<int>(std::min<std::int64_t>(rung - now, stride));
      const std::span<const States> track = swarms[0].advance(steps);
      for (int twin = 0; twin < 2; ++twin) {
        const std::span<const States> other = swarms[twin + 1].advance(steps);
        for (int lane = 0; lane < std::ssize(orbits); ++lane) {
          Triple& triple = triples[lane];
          std::int64_t& parted_at = triple.parted_at[twin];
          if (parted_at == 0 && swarms[0].has_escaped(lane)) triple.has_escaped = true;
          for (int step = 0; step < steps && parted_at == 0; ++step) {
            const double squared = squared_distance(track[step], other[step], dimensions, lane);
            if (!(squared <= search.tolerance * search.tolerance)) parted_at = now + step + 1;
          }
        }
      }
      now += steps;
    }
    visit(swarms);
  }
}

void add_distances(std::span<const Swarm> swarms, int dimensions, std::span<Triple> triples) {
  for (int lane = 0; lane < std::ssize(triples); ++lane) {
    for (int twin = 0; twin < 2; ++twin) {
      const Swarm& other = swarms[twin + 1];
      triples[lane].distances[twin].push_back(
          swarms[0].has_escaped(lane) || other.has_escaped(lane)
              ? HUGE_VAL
              : std::sqrt(squared_distance(swarms[0].states, other.states, dimensions, lane)));
    }
  }
}

Estimate median_horizon(std::span<const Triple> triples, int twin, std::int64_t most_steps,
                        double time_step) {
  Sample times;
  for (const Triple& triple : triples) {
    const std::int64_t steps = triple.parted_at[twin];
    times.push_back({time_step * static_cast<double>(steps == 0 ? most_steps : steps), steps == 0});
  }
  return median_estimate(RankedSample(std::move(times)), 0.95);
}

double median_distance(std::span<const Triple> triples, int twin, std::size_t rung) {
  std::vector<double> distances;
  distances.reserve(triples.size());
  for (const Triple& triple : triples) distances.push_back(triple.distances[twin][rung]);
  const auto middle = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, middle);
  return *middle;
}

/// Of a swarm of triples, the one whose shared twin parts at the median time. It is followed to the
/// time `end`, or as far as can be drawn, or until one of it escapes.
void add_example(const Model& model, HorizonSearch search, double end, Stream stream,
                 Horizons& found) {
  const bool is_flow = model.scheme.system->is_flow();
  const double time_step = model.scheme.time_step;
  const std::int64_t gap = is_flow ? std::max(std::llround(0.05 / time_step), 1LL) : 1;
  const std::int64_t last = std::min({search.most_steps, static_cast<std::int64_t>(end / time_step),
                                      gap * (is_flow ? 4000 : 120)});
  std::vector<std::int64_t> ladder;
  for (std::int64_t step = 0; step <= last; step += gap) ladder.push_back(step);
  std::vector<Triple> triples(lanes);
  std::vector<std::vector<State>> firsts(lanes);
  const auto add_points = [&](std::span<const Swarm> swarms) {
    for (int lane = 0; lane < lanes; ++lane) {
      if (std::ranges::none_of(swarms, [=](const Swarm& swarm) { return swarm.has_escaped(lane); }))
        firsts[lane].push_back(
            {swarms[0].states[0][lane], swarms[1].states[0][lane], swarms[2].states[0][lane]});
    }
  };
  follow_triples(model.scheme, model.orbits(lanes, stream), search, ladder, triples.data(),
                 add_points);
  std::vector<std::pair<std::int64_t, int>> partings;
  for (int lane = 0; lane < lanes; ++lane) {
    const std::int64_t step = triples[lane].parted_at[0];
    if (!triples[lane].has_escaped) partings.emplace_back(step == 0 ? last + 1 : step, lane);
  }
  if (partings.empty()) return;
  std::ranges::sort(partings);
  for (const auto& [orbit, shared, independent] : firsts[partings[partings.size() / 2].second]) {
    found.example_times.push_back(time_step * static_cast<double>(ladder[found.example.size()]));
    found.example.push_back(orbit);
    found.shared.example.push_back(shared);
    found.independent.example.push_back(independent);
  }
}

}  // namespace

Horizons horizons(const Model& model, HorizonSearch search, Stream stream) {
  std::vector<std::int64_t> ladder{0};
  while (ladder.back() < search.most_steps)
    ladder.push_back(std::min(ladder.back() + 1 + ladder.back() / 128, search.most_steps));
  std::vector<Triple> triples(search.pairs);
  for (Triple& triple : triples) {
    for (std::vector<double>& distances : triple.distances) distances.reserve(ladder.size());
  }
  in_swarms(model.orbits(search.pairs, stream), 3 * search.most_steps,
            [&](std::size_t first, std::span<const Orbit> orbits) {
              const std::span some = std::span(triples).subspan(first, orbits.size());
              follow_triples(model.scheme, orbits, search, ladder, some.data(),
                             [&](std::span<const Swarm> swarms) {
                               add_distances(swarms, model.scheme.system->dimensions(), some);
                             });
            });
  std::erase_if(triples, [](const Triple& triple) { return triple.has_escaped; });
  Horizons found{{}, {}, {}, {}, {}, static_cast<int>(triples.size())};
  if (triples.empty()) return found;

  const double time_step = model.scheme.time_step;
  const std::array kinds{&found.shared, &found.independent};
  double longest = 0;
  for (int twin = 0; twin < 2; ++twin) {
    const Estimate& horizon = kinds[twin]->horizon =
        median_horizon(triples, twin, search.most_steps, time_step);
    if (horizon.bound == Bound::exact) longest = std::max(longest, horizon.value);
  }
  const double end = std::max(
      3 * longest, (longest > 0 ? 30 : 100) * (model.scheme.system->is_flow() ? 1 : time_step));
  for (std::size_t rung = 0; rung < ladder.size(); ++rung) {
    const double time = time_step * static_cast<double>(ladder[rung]);
    const std::array errors{median_distance(triples, 0, rung), median_distance(triples, 1, rung)};
    if (time > end || std::isinf(errors[0] + errors[1])) break;
    found.times.push_back(time);
    for (int twin = 0; twin < 2; ++twin) kinds[twin]->errors.push_back(errors[twin]);
  }
  add_example(model, search, end, stream, found);
  return found;
}

}  // namespace ochre::analysis
