// What one run of a benchmark program found.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ochre::bench {

struct Timing {
  double seconds;  ///< For one iteration, by the clock on the wall.
  double items_per_second = NAN;
  /// Over 1 if only a summary of the repetitions is known. `seconds` is then their median or mean.
  std::int64_t repetitions = 1;
  double deviation = NAN;
};

struct Outcome {
  std::vector<Timing> timings;
  std::string answer;  ///< The label of a case that gives an answer.
  std::string error;

  /// The case is absent, or skipped itself.
  bool is_empty() const { return timings.empty() && answer.empty() && error.empty(); }
  void add(const Outcome& more);
  /// Of the timings, which must not be empty.
  double median_seconds() const;
};

/// Such a case reports a result in its label, and is not timed.
inline bool gives_answer(const std::string& name) { return name.starts_with("answers/"); }

using Cases = std::map<std::string, Outcome>;

/// Runs can be compared only if all of this is the same.
struct Platform {
  std::string machine;
  std::string compiler{};
  std::string flags{};

  auto operator<=>(const Platform&) const = default;  // NOLINT(modernize-use-nullptr): spurious
  /// For people.
  std::string text() const;
};

struct Run {
  std::string commit{};
  bool is_dirty = false;  ///< Tracked files differed from the commit.
  std::string created{};
  Platform platform{};
  Cases cases{};
};

}  // namespace ochre::bench
