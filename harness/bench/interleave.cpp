#include "harness/bench/interleave.hpp"

#include <algorithm>
#include <set>

namespace ochre::bench {
namespace {

constexpr std::array<std::size_t, 12> looks{4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256, 512};

struct Contest {
  Finding finding;
  std::vector<double> log_ratios{};
  double seconds = 0;
  double suspicion = 0;  ///< The size of the difference so far, in thresholds.
  bool is_settled = false;

  /// The lowest goes next.
  double priority() const {
    return is_settled ? HUGE_VAL : seconds / (1 + 3 * std::pow(std::min(suspicion, 2.0), 2));
  }
};

/// A verdict near the threshold could still turn, so it is final only once the interval is well
/// clear of 1.
bool is_final(const Finding& finding, double threshold) {
  const double limit = std::log1p(threshold);
  const double low = std::log(finding.ratio.low);
  const double high = std::log(finding.ratio.high);
  return finding.verdict == Verdict::equivalent || high - low < limit / 4 ||
         (finding.verdict != Verdict::inconclusive && (low > limit / 2 || high < -limit / 2));
}

}  // namespace

std::vector<Finding> interleave(const Contender& base, const Contender& candidate,
                                Standard standard, const TimeLimit& limit, Stream coin) {
  const std::array<std::set<std::string>, 2> names{
      {{base.names.begin(), base.names.end()}, {candidate.names.begin(), candidate.names.end()}}};
  std::set<std::string> all = names[0];
  all.insert(names[1].begin(), names[1].end());
  const auto timed = std::ranges::count_if(names[0], [&](const std::string& name) {
    return names[1].contains(name) && !gives_answer(name);
  });

  std::uint64_t tosses = 0;
  const auto run_pair = [&](Contest& contest) {
    Finding& finding = contest.finding;
    const double start = limit.elapsed();
    std::array<Outcome, 2> pair;
    const int first = coin.uniform(tosses++) < 0.5 ? 0 : 1;
    for (const int side : {first, 1 - first}) {
      if (names[side].contains(finding.name))
        pair[side] = (side == 0 ? base : candidate).run(finding.name);
    }
    contest.seconds += limit.elapsed() - start;
    finding.base.add(pair[0]);
    finding.candidate.add(pair[1]);
    if (const auto verdict = untimed_verdict(pair[0], pair[1])) {
      finding.verdict = *verdict;
      finding.ratio = {};
      contest.is_settled = true;
      return;
    }
    contest.log_ratios.push_back(std::log(pair[1].median_seconds() / pair[0].median_seconds()));
    const analysis::Location log_ratio = analysis::trimmed_mean(contest.log_ratios);
    contest.suspicion = std::abs(log_ratio.value) / std::log1p(standard.threshold);
    if (contest.log_ratios.size() < looks[0]) finding.ratio = {std::exp(log_ratio.value)};
    if (!std::ranges::binary_search(looks, contest.log_ratios.size())) return;
    standard.judge(log_ratio, static_cast<double>(timed * std::ssize(looks)), finding);
    contest.is_settled =
        is_final(finding, standard.threshold) || contest.log_ratios.size() == looks.back();
  };

  std::vector<Contest> contests;
  for (const std::string& name : all)
    run_pair(contests.emplace_back(Contest{{name, Verdict::inconclusive}}));
  while (!contests.empty() && limit.elapsed() < limit.seconds) {
    Contest& next = *std::ranges::min_element(contests, {}, &Contest::priority);
    if (next.is_settled) break;
    run_pair(next);
  }
  std::vector<Finding> findings(contests.size());
  std::ranges::transform(contests, findings.begin(), &Contest::finding);
  std::erase_if(findings,
                [](const Finding& one) { return one.base.is_empty() && one.candidate.is_empty(); });
  return findings;
}

}  // namespace ochre::bench
