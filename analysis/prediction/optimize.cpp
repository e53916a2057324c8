#include "analysis/prediction/optimize.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>

#include "kernels/ifs/probabilities.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

using Numbers = std::vector<double>;

// The forecast's own noise is about 1%, so a step that promises less is not worth its time.
constexpr double least_gain = 0.004;

double dot(const Numbers& p, const Numbers& q) {
  return std::inner_product(p.begin(), p.end(), q.begin(), 0.0);
}

/// BFGS's running estimate of the inverse Hessian.
class Curvature {
 public:
  explicit Curvature(const Numbers& diagonal) : rows_(diagonal.size(), Numbers(diagonal.size())) {
    for (std::size_t i = 0; i < diagonal.size(); ++i) rows_[i][i] = diagonal[i];
  }

  Numbers times(const Numbers& vector) const {
    Numbers product(vector.size());
    std::ranges::transform(rows_, product.begin(),
                           [&](const Numbers& row) { return dot(row, vector); });
    return product;
  }

  void learn(const Numbers& step, const Numbers& slope_change) {
    const double bend = dot(step, slope_change);
    if (!(bend > least_gain / 4)) return;
    const Numbers expected = times(slope_change);
    const double scale = 1 + dot(slope_change, expected) / bend;
    for (std::size_t i = 0; i < step.size(); ++i) {
      for (std::size_t j = 0; j < step.size(); ++j) {
        rows_[i][j] +=
            (scale * step[i] * step[j] - step[i] * expected[j] - expected[i] * step[j]) / bend;
      }
    }
  }

 private:
  std::vector<Numbers> rows_;
};

struct Candidate {
  Numbers probabilities;
  double iterations = HUGE_VAL;
  Numbers usage{};

  double address_length() const { return std::accumulate(usage.begin(), usage.end(), 0.0); }

  /// How fast log(iterations) falls with each weight's logarithm, allowing for the sum of 1.
  Numbers descent() const {
    Numbers slopes(usage.size());
    const double length = address_length();
    for (std::size_t i = 0; i < slopes.size(); ++i)
      slopes[i] = usage[i] - probabilities[i] * length;
    return slopes;
  }
};

std::vector<Numbers> starting_points(const ifs::System& system, Criterion criterion) {
  std::vector<Numbers> starts{ifs::natural_probabilities(system, ifs::usual_floor),
                              ifs::determinant_probabilities(system, ifs::usual_floor),
                              ifs::given_probabilities(system), ifs::uniform_probabilities(system)};
  const auto maps = static_cast<double>(system.maps.size());
  const double floor = std::min(ifs::usual_floor, 0.5 / maps);
  for (std::size_t i = 0; criterion == Criterion::measure && i < system.maps.size(); ++i) {
    starts.emplace_back(system.maps.size(), floor)[i] = 1 - (maps - 1) * floor;
  }
  return starts;
}

}  // namespace

Numbers optimized_probabilities(const ifs::System& system, const Grid& grid,
                                const ifs::Support& reference, Aim aim) {
  const auto evaluate = [&](Numbers probabilities, LightingEffort effort) {
    LightingForecast found =
        forecast(ifs::Dynamics(system, probabilities), grid, &reference, aim, effort);
    return Candidate{std::move(probabilities), found.iterations, std::move(found.usage)};
  };
  Candidate best;
  for (Numbers& start : starting_points(system, aim.criterion)) {
    Candidate named = evaluate(std::move(start), {.with_usage = true, .ceiling = best.iterations});
    if (named.iterations < best.iterations) best = std::move(named);
  }
  if (best.probabilities.empty())
    throw std::invalid_argument(
        "the maps overlap too heavily to forecast, so the probabilities cannot be optimized; try "
        "natural");
  if (!(best.address_length() > 0)) return best.probabilities;

  // Were the same pixels always the slowest, the Hessian would be the address length times p.
  Numbers diagonal;
  for (const double probability : best.probabilities)
    diagonal.push_back(0.5 / (probability * best.address_length()));
  Curvature curvature(diagonal);
  double reach = 0.5;  // The most that one step changes any logarithm.
  for (std::size_t round = 0; round < 14 + system.maps.size() / 2 && reach > 0.01; ++round) {
    const Numbers descent = best.descent();
    Numbers step = curvature.times(descent);
    const double longest =
        std::abs(std::ranges::max(step, {}, [](double change) { return std::abs(change); }));
    for (double& change : step) change *= std::min(1.0, reach / longest);
    if (!(dot(step, descent) > least_gain)) break;

    Numbers weights = best.probabilities;
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] *= portable::exp(step[i]);
    Candidate next =
        evaluate(ifs::normalized(weights), {.with_usage = true, .ceiling = 2 * best.iterations});
    if (!next.usage.empty()) {
      Numbers slope_change = next.descent();
      std::ranges::transform(descent, slope_change, slope_change.begin(), std::minus{});
      curvature.learn(step, slope_change);
    }
    const bool is_better = next.iterations < best.iterations;
    reach = is_better ? std::min(1.5 * reach, 1.5) : std::min(reach, longest) / 2;
    if (is_better) best = std::move(next);
  }
  return best.probabilities;
}

}  // namespace ochre::analysis
