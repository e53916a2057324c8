#include "harness/bench/trends.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "analysis/statistics/sample.hpp"

namespace ochre::bench {
namespace {

std::vector<std::optional<std::string>> hashes_of(std::vector<std::string> ids,
                                                  const std::optional<Repository>& repository) {
  if (!repository) return std::vector<std::optional<std::string>>(ids.size());
  for (std::string& id : ids) {
    // A build number may start some hash by chance.
    if (id.size() < 7 && id.find_first_not_of("0123456789") == std::string::npos)
      id.insert(0, "refs/tags/");
  }
  return repository->commits(ids);
}

/// Fills the timeline, and returns each run's place in it. Two names for one commit share a place.
std::vector<std::size_t> order_commits(const std::vector<const Run*>& runs,
                                       const std::optional<Repository>& repository,
                                       std::vector<std::string>& timeline) {
  std::vector<std::string> ids(runs.size());
  std::ranges::transform(runs, ids.begin(), &Run::commit);
  const auto hashes = hashes_of(ids, repository);

  std::vector<std::string> keys;
  std::vector<std::string> known;
  std::vector<std::size_t> known_places;
  std::unordered_map<std::string, std::string> names;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!names.try_emplace(hashes.at(i).value_or(ids[i]), ids[i]).second) continue;
    if (const std::optional<std::string>& hash = hashes[i]) {
      known.push_back(*hash);
      known_places.push_back(keys.size());
    }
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

void find_branch_crossings(Trends& trends, const std::optional<Repository>& repository) {
  std::set<std::pair<std::string, std::string>> pairs;
  for (const Change& change : trends.changes())
    pairs.emplace(trends.commit(change, 1), trends.commit(change));
  for (const auto& [earlier, later] : pairs) {
    const auto hashes = hashes_of({earlier, later}, repository);
    if (hashes.at(0) && hashes.at(1) && !repository->is_ancestor(*hashes[0], *hashes[1]))
      trends.branch_crossings.emplace_back(earlier, later);
  }
}

}  // namespace

void keep_branch(std::vector<Run>& runs, const Repository& repository, const std::string& branch) {
  const std::vector<std::string> line = repository.first_parents(branch);
  const std::set<std::string> wanted(line.begin(), line.end());
  std::vector<std::string> ids(runs.size());
  std::ranges::transform(runs, ids.begin(), &Run::commit);
  const auto hashes = hashes_of(ids, repository);
  std::vector<Run> kept;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (wanted.contains(hashes.at(i).value_or(""))) kept.push_back(std::move(runs[i]));
  }
  runs = std::move(kept);
}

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
    for (const auto& [name, outcome] : clean[i]->cases) {
      Outcome& pooled = outcomes[{clean[i]->platform, name}][places[i]];
      if (!gives_answer(name) || pooled.answer.empty())
        pooled.error.clear();  // It has been retried.
      pooled.add(outcome);
    }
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
  find_branch_crossings(trends, repository);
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
