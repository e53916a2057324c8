#include "analysis/chaos/threshold.hpp"

#include <algorithm>

#include "analysis/statistics/line_fit.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

constexpr int probes_in_round = 16;
constexpr int most_rounds = 8;

struct Bracket {
  double low;
  double high;

  /// Even in the logarithm, unless it starts at zero.
  std::vector<double> inside() const {
    std::vector<double> sigmas;
    for (int i = 1; i <= probes_in_round; ++i) {
      const double share = i / (probes_in_round + 1.0);
      sigmas.push_back(low > 0 ? low * portable::pow(high / low, share) : high * share);
    }
    return sigmas;
  }
};

/// `sign` is the exponent's at the high end.
Estimate narrowed(Bracket bracket, int sign, const MeasureExponents& measure) {
  std::vector<double> sigmas;
  std::vector<double> exponents;
  for (int round = 0; round < most_rounds; ++round) {
    const std::vector<double> tried = bracket.inside();
    const std::vector<Estimate> found = measure(tried);
    sigmas.clear();
    exponents.clear();
    Bracket tighter = bracket;
    bool has_crossed = false;
    for (std::size_t i = 0; i < tried.size(); ++i) {
      if (std::isnan(found[i].value)) continue;
      sigmas.push_back(tried[i]);
      exponents.push_back(found[i].value);
      if (has_crossed) continue;
      // A probe to spare at each end guards against a false sign.
      if (clear_sign(found[i]) == -sign && i > 0) tighter.low = tried[i - 1];
      has_crossed = clear_sign(found[i]) == sign;
      if (has_crossed && i + 1 < tried.size()) tighter.high = tried[i + 1];
    }
    if (tighter.high - tighter.low > (bracket.high - bracket.low) / 2 &&
        (round > 0 || bracket.high < 2 * bracket.low))
      break;
    bracket = tighter;
  }
  const Estimate root = fitted_root(sigmas, exponents);
  if (!(root.value > bracket.low && root.value < bracket.high && root.has_interval()))
    return {(bracket.low + bracket.high) / 2, bracket.low, bracket.high};
  return {root.value, std::max(root.low, bracket.low), std::min(root.high, bracket.high)};
}

}  // namespace

int clear_sign(const Estimate& exponent) {
  if (!(std::abs(exponent.value) > 1.5 * exponent.margin())) return 0;
  return exponent.value > 0 ? 1 : -1;
}

std::vector<Crossing> crossings(std::span<const Probe> sweep, const MeasureExponents& measure) {
  std::vector<Crossing> found;
  const Probe* last = nullptr;
  for (const Probe& probe : sweep) {
    const int sign = clear_sign(probe.exponent);
    if (sign == 0) continue;
    if (last != nullptr && clear_sign(last->exponent) != sign)
      found.push_back({narrowed({last->sigma, probe.sigma}, sign, measure), sign > 0});
    last = &probe;
  }
  return found;
}

}  // namespace ochre::analysis
