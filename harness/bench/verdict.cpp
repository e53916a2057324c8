#include "harness/bench/verdict.hpp"

#include <algorithm>
#include <numbers>

namespace ochre::bench {
namespace {

analysis::Location log_seconds(const Outcome& outcome) {
  if (const Timing& first = outcome.timings[0];
      outcome.timings.size() == 1 && first.deviation >= 0) {
    const auto count = static_cast<double>(first.repetitions);
    // A median varies more than a mean, by this factor.
    return {std::log(first.seconds),
            std::numbers::pi / 2 * std::pow(first.deviation / first.seconds, 2) / count, count - 1};
  }
  std::vector<double> logarithms;
  logarithms.reserve(outcome.timings.size());
  for (const Timing& timing : outcome.timings) logarithms.push_back(std::log(timing.seconds));
  return analysis::trimmed_mean(std::move(logarithms));
}

}  // namespace

bool decides_anything(std::span<const Finding> findings) {
  return std::ranges::any_of(findings, [](const Finding& one) {
    return one.verdict <= Verdict::faster || one.verdict >= Verdict::equivalent;
  });
}

void Standard::judge(const analysis::Location& log_ratio, double intervals,
                     Finding& finding) const {
  const analysis::Estimate found = log_ratio.estimate(1 - (1 - confidence) / intervals);
  const double limit = std::log1p(threshold);
  finding.ratio = {std::exp(found.value), std::exp(found.low), std::exp(found.high)};
  finding.verdict = found.value > limit && found.low > 0         ? Verdict::slower
                    : found.value < -limit && found.high < 0     ? Verdict::faster
                    : found.low >= -limit && found.high <= limit ? Verdict::equivalent
                                                                 : Verdict::inconclusive;
}

std::optional<Verdict> untimed_verdict(const Outcome& base, const Outcome& candidate) {
  if (candidate.is_empty()) return Verdict::removed;
  if (!base.error.empty()) return Verdict::broken;
  if (!candidate.error.empty()) return Verdict::failed;
  if (base.is_empty()) return Verdict::added;
  if (!base.timings.empty()) return std::nullopt;
  return base.answer == candidate.answer ? Verdict::same : Verdict::changed;
}

std::vector<Finding> compare_runs(const Cases& base, const Cases& candidate, Standard standard) {
  std::map<std::string, Finding> by_name;
  for (const auto& [name, outcome] : base) by_name[name].base = outcome;
  for (const auto& [name, outcome] : candidate) by_name[name].candidate = outcome;
  const auto timed = std::ranges::count_if(by_name, [](const auto& entry) {
    return !untimed_verdict(entry.second.base, entry.second.candidate);
  });
  std::vector<Finding> findings;
  for (auto& [name, finding] : by_name) {
    finding.name = name;
    if (const auto verdict = untimed_verdict(finding.base, finding.candidate)) {
      finding.verdict = *verdict;
    } else {
      standard.judge(log_seconds(finding.candidate) - log_seconds(finding.base),
                     static_cast<double>(timed), finding);
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace ochre::bench
