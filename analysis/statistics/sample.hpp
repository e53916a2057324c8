// Samples in which some values are right-censored: known only to be larger than what was recorded.
#pragma once

#include <compare>
#include <cstddef>
#include <utility>
#include <vector>

namespace ochre::analysis {

struct Observation {
  double value;
  bool is_censored = false;

  /// A censored value comes after an exact one that was recorded the same.
  auto operator<=>(const Observation&) const = default;  // NOLINT(modernize-use-nullptr): spurious
};

using Sample = std::vector<Observation>;

std::size_t count_censored(const Sample& sample);

class RankedSample {
 public:
  explicit RankedSample(Sample sample);

  std::size_t size() const { return sorted_.size(); }

  /// The value at a rank counted from 0, interpolated if that is a fraction. It is marked as
  /// censored, and is then a lower bound, if the true values of the censored observations could
  /// change it.
  Observation at(double rank) const;
  /// The same by share; NaN for an empty sample. When all censoring is at one limit, as in one
  /// setting's trials, this is the Kaplan-Meier quantile.
  Observation quantile(double share) const;

 private:
  Sample sorted_;
  std::size_t first_censored_;
};

inline Observation median(Sample sample) { return RankedSample(std::move(sample)).quantile(0.5); }

}  // namespace ochre::analysis
