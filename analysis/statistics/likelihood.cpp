#include "analysis/statistics/likelihood.hpp"

#include <algorithm>

namespace ochre::analysis {
namespace {

/// The slope of the log likelihood, and its expected curvature, with the level at its best.
struct Score {
  double slope;
  double information;
};

Score score_of(std::span<const double> powers, std::span<const double> freedom,
               const PowerModel& model) {
  double count = 0;
  double growths = 0;
  double squares = 0;
  double ratios = 0;
  double joint = 0;
  for (std::size_t i = 0; i < powers.size(); ++i) {
    const double inverse = 1 / model.powers[i];
    const double growth = model.derivatives[i] * inverse;
    count += freedom[i];
    growths += freedom[i] * growth;
    squares += freedom[i] * growth * growth;
    ratios += freedom[i] * powers[i] * inverse;
    joint += freedom[i] * powers[i] * inverse * growth;
  }
  return {(count * joint / ratios - growths) / 2, (squares - growths * growths / count) / 2};
}

}  // namespace

Estimate fit_powers(std::span<const double> powers, std::span<const double> freedom,
                    const std::function<PowerModel(double)>& model, double low, double high) {
  // Fisher's scoring, then secants, and halving wherever a step would leave the bracket.
  const auto is_at_end = [=](double value) { return std::min(value - low, high - value) < 1e-5; };
  double at = (low + high) / 2;
  Score score = score_of(powers, freedom, model(at));
  double curvature = score.information;
  while (std::isfinite(score.slope)) {
    (score.slope > 0 ? low : high) = at;
    double next = at + score.slope / curvature;
    if (!(next >= low && next <= high)) next = (low + high) / 2;
    if (std::abs(next - at) < 1e-6) {
      if (is_at_end(next)) return {next};
      const double margin = 1.96 / std::sqrt(score.information);
      return {next, next - margin, next + margin};
    }
    const Score there = score_of(powers, freedom, model(next));
    curvature = (score.slope - there.slope) / (next - at);
    score = there;
    at = next;
  }
  return {};
}

}  // namespace ochre::analysis
