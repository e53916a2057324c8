// Lyapunov runs of trials: many at once in shared lanes, and more to find where a sweep crosses
// zero.
#pragma once

#include <map>

#include "analysis/chaos/survey.hpp"
#include "experiments/noise_chaos/outputs.hpp"

namespace ochre {

struct LongOrbit {
  dynamics::Model model;
  analysis::Split split;
  Stream stream;
};

/// Neighbours that can share lanes do. Each gets the same surveys as it would alone.
std::vector<std::vector<analysis::OrbitSurvey>> survey_all(std::span<const LongOrbit> runs);

void report_survey(const ChaosOutputs& out, const dynamics::Scheme& scheme,
                   std::span<const analysis::OrbitSurvey> surveys, Results& results);

/// A sweep over sigma, with all else the same.
class NoiseSweep {
 public:
  explicit NoiseSweep(const ChaosOutputs& outputs) : out_(outputs) {}

  void add(double sigma, const Results& results);
  bool has_several_levels() const { return replicates_by_sigma_.size() > 1; }

  /// A summary row for each crossing, or one that says there is none. `run` is any of the trials'.
  std::vector<Results> thresholds(const LongOrbit& run, const std::string& label) const;

 private:
  const ChaosOutputs& out_;
  std::map<double, std::vector<analysis::Estimate>> replicates_by_sigma_;
};

}  // namespace ochre
