// A history as series over commits, with the places where their times or answers change.
#pragma once

#include <optional>

#include "analysis/statistics/change_points.hpp"
#include "harness/bench/git.hpp"
#include "harness/bench/run.hpp"

namespace ochre::bench {

/// One benchmark on one platform, at the commits where it ran.
struct Trend {
  struct Point {
    std::size_t commit;  ///< An index into the timeline.
    Outcome outcome;     ///< Of all that commit's runs.
  };

  std::string benchmark;
  Platform platform;
  std::vector<Point> points;
  /// In the logarithm of the points' median times. Empty for answers.
  analysis::Steps steps{};
};

struct Change {
  const Trend* trend;
  std::size_t point;  ///< The first that is different.
  /// New time over old. NaN for an answer.
  analysis::Estimate ratio{};
};

struct Trends {
  /// Commits that git knows come after their ancestors. The others keep their place in the record.
  std::vector<std::string> timeline;
  std::vector<Trend> all;
  std::size_t dirty_runs = 0;  ///< Left out, since they are of no commit.
  /// The cases that failed in the last run that has them, and why.
  std::map<std::pair<Platform, std::string>, std::string> failures;
  /// The commits before and after a change, where the first is not an ancestor of the second.
  std::vector<std::pair<std::string, std::string>> branch_crossings;

  /// In the order of the timeline.
  std::vector<Change> changes() const;
  const std::string& commit(const Change& change, std::size_t before = 0) const {
    return timeline[change.trend->points[change.point - before].commit];
  }
};

/// Keeps the runs of that revision and its first parents. Throws InputError.
void keep_branch(std::vector<Run>& runs, const Repository& repository, const std::string& branch);

/// Steps of under `threshold`, as a share of the time, are passed over.
Trends trends_of(const std::vector<Run>& runs, const std::optional<Repository>& repository,
                 double threshold);

}  // namespace ochre::bench
