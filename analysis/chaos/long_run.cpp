#include "analysis/chaos/long_run.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/dynamics/swarm.hpp"

namespace ochre::analysis {
namespace {

using namespace dynamics;

struct Bins {
  double low;
  double width;
  int count;

  int of(double x) const {
    return static_cast<int>(std::clamp((x - low) / width, 0.0, count - 1.0));
  }
};

Bins bins_over(const Scheme& scheme, const Spread& seen, int count) {
  if (scheme.system->name == "logistic" && scheme.boundary != Boundary::escape)
    return {0, 1.0 / count, count};
  // A fixed point gets a range too, and falls in the middle of a bin.
  const double width =
      std::max((seen.greatest - seen.least) / (count - 1), 1e-9 * (1 + std::abs(seen.mean)));
  return {seen.least - width / 2, width, count};
}

/// Follows the orbits again, as far as their surveys kept them.
std::vector<double> shares(const Scheme& scheme, std::span<const Orbit> orbits,
                           std::span<const OrbitSurvey> surveys, Bins bins) {
  std::vector<std::int64_t> left;
  for (const OrbitSurvey& orbit : surveys) left.push_back(orbit.kept_steps());
  const auto total =
      static_cast<double>(std::accumulate(left.begin(), left.end(), std::int64_t{0}));
  std::vector<double> counts(bins.count);
  Swarm swarm(scheme, orbits);
  swarm.settle();
  // Block by block, since the noise depends on how the steps are taken.
  for (const OrbitBlock& block : surveys[std::ranges::max_element(left) - left.begin()].blocks) {
    swarm.follow(static_cast<std::int64_t>(block.steps), [&](std::span<const States> track) {
      for (std::size_t lane = 0; lane < orbits.size(); ++lane) {
        if (left[lane] == 0) continue;
        left[lane] -= std::ssize(track);
        for (const States& states : track) ++counts[bins.of(states[0][lane])];
      }
    });
  }
  for (double& count : counts) count /= total;
  return counts;
}

double total_variation(std::span<const double> one, std::span<const double> other) {
  double sum = 0;
  for (std::size_t i = 0; i < one.size(); ++i) sum += std::abs(one[i] - other[i]);
  return sum / 2;
}

}  // namespace

Spread::Spread(std::span<const OrbitSurvey> surveys)
    : mean(NAN), deviation(NAN), least(NAN), greatest(NAN) {
  double steps = 0;
  double scatter = 0;
  for (const OrbitSurvey& orbit : surveys) {
    for (const OrbitBlock& block : orbit.blocks) {
      if (steps == 0) mean = least = greatest = block.mean;
      const double gap = block.mean - mean;
      const double share = block.steps / (steps + block.steps);
      scatter += block.scatter + gap * gap * steps * share;
      mean += gap * share;
      steps += block.steps;
      least = std::min(least, block.least);
      greatest = std::max(greatest, block.greatest);
    }
  }
  deviation = std::sqrt(scatter / steps);
}

LongRun long_run(const Model& model, const std::vector<double>& other_start, std::int64_t steps,
                 int bins, Stream stream) {
  Model elsewhere = model;
  elsewhere.start = other_start;
  std::vector<Orbit> orbits = model.orbits(2 * lanes, stream.branch(0));
  std::ranges::copy(elsewhere.orbits(lanes, stream.branch(1)), std::back_inserter(orbits));
  const Split each(steps, 0, lanes);
  const std::vector<OrbitSurvey> surveys = survey(model.scheme, orbits, each.steps);
  const auto run = [&](std::size_t first) { return std::span(surveys).subspan(first, lanes); };
  LongRun found;
  for (const OrbitSurvey& orbit : surveys) found.lost += orbit.fate == Fate::lasted ? 0 : 1;
  for (std::size_t first = 0; first < orbits.size(); first += lanes) {
    if (std::isnan(Spread(run(first)).mean)) return found;
  }

  const Bins axis = bins_over(model.scheme, Spread(surveys), bins);
  std::array<std::vector<double>, 3> runs;
  in_swarms(orbits, each.steps, [&](std::size_t first, std::span<const Orbit> some) {
    runs[first / lanes] = shares(model.scheme, some, run(first), axis);
  });
  found.distance = total_variation(runs[0], runs[2]);
  found.floor = total_variation(runs[0], runs[1]);
  for (int bin = 0; bin < bins; ++bin) {
    found.centres.push_back(axis.low + (bin + 0.5) * axis.width);
    found.density.push_back(runs[0][bin] / axis.width);
    found.other_density.push_back(runs[2][bin] / axis.width);
  }
  return found;
}

}  // namespace ochre::analysis
