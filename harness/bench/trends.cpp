#include "harness/bench/trends.hpp"

#include <algorithm>
#include <unordered_map>

#include "analysis/statistics/sample.hpp"

namespace ochre::bench {
namespace {

/// Fills the timeline, and returns each run's place in it. Two names for one commit share a place.
std::vector<std::size_t> order_commits(const std::vector<const Run*>& runs,
                                       const std::optional<Repository>& repository,
                                       std::vector<std::string>& timeline) {
  std::vector<std::string> ids(runs.size());
  std::ranges::transform(runs, ids.begin(), &Run::commit);
  const auto hashes =
      repository ? repository->commits(ids) : std::vector<std::optional<std::string>>(ids.size());

  std::vector<std::string> keys;
  std::vector<std::string> known;
  std::vector<std::size_t> known_places;
  std::unordered_map<std::string, std::string> names;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!names.try_emplace(hashes.at(i).value_or(ids[i]), ids[i]).second) continue;
    if (hashes[i]) known.push_back(*hashes[i]);
    if (hashes[i]) known_places.push_back(keys.size());
    keys.push_back(hashes[i].value_or(ids[i]));
  }
  auto next = known_places.begin();
  for (const std::string& hash : repository ? repository->ancestry(known) : known) {
    if (names.contains(hash)) keys[*next++] = hash;
  }

  std::unordered_map<std::string, std::size_t> places;
  for (const std::string& key : keys) {
    places[key] = timeline.size();
    timeline.push_back(names[key]);
  }
  std::vector<std::size_t> by_run(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i) by_run[i] = places[hashes[i].value_or(ids[i])];
  return by_run;
}

/// The standard error of a commit's median logarithm, as its own repetitions show it for most
/// commits.
double repetition_noise(const Trend& trend) {
  analysis::Sample errors;
  for (const Trend::Point& point : trend.points) {
    analysis::Sample logarithms;
    for (const Timing& timing : point.outcome.timings)
      logarithms.push_back({std::log(timing.seconds)});
    const analysis::RankedSample ranked(std::move(logarithms));
    // For normal noise, that error is 0.93 of the gap between the quartiles, over the root of the
    // count.
    const double gap = ranked.quantile(0.75).value - ranked.quantile(0.25).value;
    errors.push_back({0.93 * gap / std::sqrt(static_cast<double>(ranked.size()))});
  }
  // Few repetitions often all fall in one state, so take the high side, but not the rare wild one.
  return analysis::RankedSample(std::move(errors)).quantile(0.75).value;
}

void find_steps(std::vector<Trend>& trends, double threshold) {
  std::vector<Trend*> timed;
  std::vector<std::vector<double>> series;
  std::vector<double> noises;
  for (Trend& trend : trends) {
    if (gives_answer(trend.benchmark)) continue;
    timed.push_back(&trend);
    noises.push_back(repetition_noise(trend));
    std::vector<double>& logarithms = series.emplace_back();
    for (const Trend::Point& point : trend.points)
      logarithms.push_back(std::log(point.outcome.median_seconds()));
  }
  std::vector<analysis::Steps> found =
      analysis::change_points(series, std::log1p(threshold), noises);
  for (std::size_t i = 0; i < timed.size(); ++i) timed[i]->steps = std::move(found[i]);
}

}  // namespace

Trends trends_of(const std::vector<Run>& runs, const std::optional<Repository>& repository,
                 double threshold) {
  Trends trends;
  std::vector<const Run*> clean;
  for (const Run& run : runs) {
    if (!run.is_dirty) clean.push_back(&run);
  }
  trends.dirty_runs = runs.size() - clean.size();
  const std::vector<std::size_t> places = order_commits(clean, repository, trends.timeline);

  std::map<std::pair<Platform, std::string>, std::map<std::size_t, Outcome>> outcomes;
  for (std::size_t i = 0; i < clean.size(); ++i) {
    for (const auto& [name, outcome] : clean[i]->cases)
      outcomes[{clean[i]->platform, name}][places[i]].add(outcome);
  }
  for (auto& [key, by_commit] : outcomes) {
    if (const std::string& error = by_commit.rbegin()->second.error; !error.empty())
      trends.failures[key] = error;
    Trend trend{key.second, key.first, {}};
    for (auto& [place, outcome] : by_commit) {
      if (gives_answer(trend.benchmark) ? !outcome.answer.empty() : !outcome.timings.empty())
        trend.points.push_back({place, std::move(outcome)});
    }
    if (!trend.points.empty()) trends.all.push_back(std::move(trend));
  }
  find_steps(trends.all, threshold);
  return trends;
}

std::vector<Change> Trends::changes() const {
  std::vector<Change> found;
  for (const Trend& trend : all) {
    for (const auto& [index, rise] : trend.steps.steps)
      found.push_back(
          {&trend, index, {std::exp(rise.value), std::exp(rise.low), std::exp(rise.high)}});
    for (std::size_t i = 1; i < trend.points.size(); ++i) {
      if (trend.points[i].outcome.answer != trend.points[i - 1].outcome.answer)
        found.push_back({&trend, i});
    }
  }
  std::ranges::stable_sort(
      found, {}, [](const Change& change) { return change.trend->points[change.point].commit; });
  return found;
}

}  // namespace ochre::bench
