#include "analysis/chaos/survey.hpp"

#include <algorithm>
#include <bit>

#include "kernels/dynamics/swarm.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

using namespace dynamics;

constexpr std::int64_t most_blocks = 32;
/// A cycle is unstable if errors on it grow by this many e-folds. Less may be a stable one's
/// ripple.
constexpr double unstable_growth = 10;

/// What one block shows of each lane.
struct Watch {
  explicit Watch(const States& from) : origin(from), least(from[0]), greatest(from[0]) {}

  template <int dimensions>
  void see(std::span<const States> track) {
    Watch seen = *this;  // A copy that the track cannot alias stays in registers.
    for (const States& states : track) {
      ++seen.steps;
      for (int lane = 0; lane < lanes; ++lane) {
        const double x = states[0][lane];
        const double shift = x - seen.origin[0][lane];
        seen.sum[lane] += shift;
        seen.squares[lane] += shift * shift;
        seen.least[lane] = x < seen.least[lane] ? x : seen.least[lane];
        seen.greatest[lane] = x > seen.greatest[lane] ? x : seen.greatest[lane];
        double gap = std::abs(shift);
#pragma GCC unroll 2
        for (int i = 1; i < dimensions; ++i)
          gap += std::abs(states[i][lane] - seen.origin[i][lane]);
        const double is_back = gap == 0 ? 1 : 0;
        seen.returns[lane] += is_back;
        seen.return_times[lane] += is_back * seen.steps;
      }
    }
    *this = seen;
  }

  /// Returns come after 1, 2, 3, ... periods.
  std::int64_t period(int lane) const {
    return std::llround(2 * return_times[lane] / (returns[lane] * (returns[lane] + 1)));
  }

  States origin;
  double steps = 0;
  Lanes<> sum{};
  Lanes<> squares{};
  Lanes<> least;
  Lanes<> greatest;
  Lanes<> returns{};
  Lanes<> return_times{};
};

Watch watched(Swarm& swarm, int dimensions, std::int64_t steps) {
  Watch watch(swarm.states);
  swarm.growth = {};
  swarm.follow(steps, [&](std::span<const States> track) {
    vectorized([&] {
      if (dimensions == 1) return watch.see<1>(track);
      if (dimensions == 2) return watch.see<2>(track);
      watch.see<3>(track);
    });
  });
  return watch;
}

void survey_lanes(const Scheme& scheme, std::span<const Orbit> orbits, std::int64_t steps,
                  OrbitSurvey* surveys) {
  const std::int64_t blocks = std::clamp<std::int64_t>(steps / stride, 1, most_blocks);
  const int count = static_cast<int>(orbits.size());
  Lanes<std::int64_t> first_sign{};
  Lanes<> growth_on_cycle{};
  Swarm swarm(scheme, orbits);
  swarm.settle();
  // One short block more, never kept, shows what had begun in the last.
  for (std::int64_t block = 0; block <= blocks; ++block) {
    const Watch watch =
        watched(swarm, scheme.system->dimensions(),
                block == blocks ? stride : steps / blocks + (block < steps % blocks ? 1 : 0));
    for (int lane = 0; lane < count; ++lane) {
      OrbitSurvey& found = surveys[lane];
      if (found.fate == Fate::escaped) continue;
      // With noise, a return can be chance, unless the orbit never moved.
      const bool is_determined = orbits[lane].sigma == 0 && !scheme.ifs;
      if (swarm.has_escaped(lane)) {
        found.fate = Fate::escaped;
        first_sign[lane] = block;
      } else if (watch.returns[lane] == watch.steps || (is_determined && watch.returns[lane] > 0)) {
        if (found.cycle_length == 0) first_sign[lane] = block;
        found.cycle_length = watch.period(lane);
        growth_on_cycle[lane] += swarm.growth[0][lane];
      }
      if (block == blocks) continue;
      const double shift = watch.sum[lane] / watch.steps;
      found.blocks.reserve(blocks);
      found.blocks.push_back({watch.steps,
                              {swarm.growth[0][lane], swarm.growth[1][lane], swarm.growth[2][lane]},
                              watch.origin[0][lane] + shift,
                              std::max(watch.squares[lane] - shift * watch.sum[lane], 0.0),
                              watch.least[lane],
                              watch.greatest[lane]});
      found.boundary_hits = static_cast<std::int64_t>(swarm.boundary_hits[lane]);
    }
  }
  for (int lane = 0; lane < count; ++lane) {
    OrbitSurvey& found = surveys[lane];
    if (found.fate == Fate::lasted && growth_on_cycle[lane] > unstable_growth)
      found.fate = Fate::collapsed;
    if (found.fate != Fate::lasted)
      found.blocks.resize(std::max<std::int64_t>(first_sign[lane] - 1, 0));
  }
}

int automatic_count(std::int64_t total_steps, std::int64_t transient) {
  const std::int64_t affordable = total_steps / (10 * std::max<std::int64_t>(transient, 100));
  // More than fill the lanes only help threads, so those must be long.
  const std::int64_t useful = std::clamp<std::int64_t>(total_steps / 1'000'000, lanes, 16 * lanes);
  return static_cast<int>(
      std::bit_floor<std::uint64_t>(std::clamp<std::int64_t>(affordable, 1, useful)));
}

}  // namespace

std::int64_t OrbitSurvey::kept_steps() const {
  std::int64_t steps = 0;
  for (const OrbitBlock& block : blocks) steps += static_cast<std::int64_t>(block.steps);
  return steps;
}

std::vector<OrbitSurvey> survey(const Scheme& scheme, std::span<const Orbit> orbits,
                                std::int64_t steps) {
  std::vector<OrbitSurvey> surveys(orbits.size());
  in_swarms(orbits, steps + scheme.transient, [&](std::size_t first, std::span<const Orbit> some) {
    survey_lanes(scheme, some, steps, &surveys[first]);
  });
  return surveys;
}

Split::Split(std::int64_t total_steps, std::int64_t transient, int count)
    : orbits(count > 0 ? count : automatic_count(total_steps, transient)),
      steps((total_steps + orbits - 1) / orbits) {}

}  // namespace ochre::analysis
