#include "analysis/statistics/change_points.hpp"

#include <algorithm>

#include "analysis/statistics/trimmed_mean.hpp"

namespace ochre::analysis {
namespace {

constexpr std::size_t shortest_level = 2;
constexpr double false_alarms = 0.03;
/// In standard deviations of the noise.
constexpr double spike_height = 4;

/// The standard deviation of independent noise, from the gaps between neighbours. Those far over
/// their median are steps and spikes.
double noise_of(std::span<const double> values) {
  std::vector<double> gaps;
  for (std::size_t i = 1; i < values.size(); ++i)
    gaps.push_back(std::abs(values[i] - values[i - 1]));
  std::ranges::sort(gaps);
  gaps.erase(std::ranges::upper_bound(gaps, 4.5 * gaps[gaps.size() / 2]), gaps.end());
  double squares = 0;
  for (const double gap : gaps) squares += gap * gap;
  return std::sqrt(squares / 2 / static_cast<double>(gaps.size()));
}

/// Whether a value is that far above both its neighbours, or below. An end has only the nearest
/// value that is no spike itself.
bool is_spike(std::span<const double> values, std::size_t i, double height) {
  if (values.size() < 2 * shortest_level) return false;
  if (i == 0 || i + 1 == values.size()) {
    const std::size_t next = i == 0 ? 1 : i - 1;
    const std::size_t beyond = i == 0 ? 2 : i - 2;
    return std::abs(values[i] - values[is_spike(values, next, height) ? beyond : next]) > height;
  }
  const auto [low, high] = std::minmax(values[i - 1], values[i + 1]);
  return values[i] > high + height || values[i] < low - height;
}

/// A series without its spikes, split into levels.
class Split {
 public:
  Split(std::span<const double> values, double smallest, double least_noise)
      : smallest_(smallest), least_noise_(least_noise) {
    noise_ =
        std::max(values.size() < 2 * shortest_level ? HUGE_VAL : noise_of(values), least_noise);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (is_spike(values, i, spike_height * noise_)) {
        spikes_.push_back(i);
        continue;
      }
      const double shifted = values[i] - values[0];
      indices_.push_back(i);
      sums_.push_back(sums_.back() + shifted);
      squares_.push_back(squares_.back() + shifted * shifted);
    }
    origin_ = values.empty() ? 0 : values[0];
    partition();
  }

  /// Drops steps until all pass at this chance of a false one.
  Steps pruned(double chance) const {
    std::vector<std::size_t> edges = edges_;
    while (edges.size() > 2) {
      const std::vector<Location> rises = rises_at(edges);
      std::vector<double> strengths;
      strengths.reserve(rises.size());
      for (std::size_t i = 0; i < rises.size(); ++i)
        strengths.push_back(strength(edges, i + 1, rises[i], chance));
      const auto weakest = std::ranges::min_element(strengths);
      if (*weakest > 1) break;
      edges.erase(edges.begin() + 1 + (weakest - strengths.begin()));
      settle(edges);
    }
    Steps found{{}, {}, spikes_};
    for (std::size_t i = 0; i + 1 < edges.size(); ++i)
      found.levels.push_back(origin_ + mean(edges[i], edges[i + 1]));
    const std::vector<Location> rises = rises_at(edges);
    for (std::size_t i = 0; i < rises.size(); ++i)
      found.steps.push_back({indices_[edges[i + 1]], rises[i].estimate(0.95)});
    return found;
  }

 private:
  double mean(std::size_t from, std::size_t to) const {
    return (sums_[to] - sums_[from]) / static_cast<double>(to - from);
  }
  double cost(std::size_t from, std::size_t to) const {
    return squares_[to] - squares_[from] - (sums_[to] - sums_[from]) * mean(from, to);
  }

  void partition() {
    const std::size_t count = indices_.size();
    edges_ = {0, count};
    if (count < 2 * shortest_level) return;
    const double penalty = 2 * noise_ * noise_ * std::log(static_cast<double>(count));
    std::vector<double> best(count + 1, HUGE_VAL);
    std::vector<std::size_t> last_edge(count + 1);
    std::vector<std::size_t> starts;
    best[0] = 0;
    for (std::size_t end = shortest_level; end <= count; ++end) {
      // A start that was beaten at the newest start's place can never win again.
      const std::size_t newest = end - shortest_level;
      std::erase_if(starts, [&](std::size_t start) {
        return best[start] + cost(start, newest) > best[newest];
      });
      starts.push_back(newest);
      last_edge[end] = std::ranges::min(
          starts, {}, [&](std::size_t start) { return best[start] + cost(start, end); });
      best[end] = best[last_edge[end]] + cost(last_edge[end], end) + penalty;
    }
    edges_ = {count};
    while (edges_.back() > 0) edges_.push_back(last_edge[edges_.back()]);
    std::ranges::reverse(edges_);
  }

  /// Moves each step to its best place between its neighbours.
  void settle(std::vector<std::size_t>& edges) const {
    for (std::size_t i = 1; i + 1 < edges.size(); ++i) {
      const auto cost_at = [&](std::size_t edge) {
        return cost(edges[i - 1], edge) + cost(edge, edges[i + 1]);
      };
      for (std::size_t edge = edges[i - 1] + shortest_level; edge + shortest_level <= edges[i + 1];
           ++edge) {
        if (cost_at(edge) < cost_at(edges[i])) edges[i] = edge;
      }
    }
  }

  /// Over 1 if the step at edge `i` passes.
  double strength(const std::vector<std::size_t>& edges, std::size_t i, const Location& rise,
                  double chance) const {
    if (std::abs(rise.value) < smallest_) return 0;
    auto places = static_cast<double>(indices_.size());
    double most_from_one = 0;
    for (const std::size_t side : {i - 1, i}) {
      const std::size_t from = edges[side];
      const std::size_t to = edges[side + 1];
      // A short level between two steps could have been many more things.
      if (from > 0 && to < indices_.size() && to - from < 6) places *= 4;
      const double towards = std::copysign(1.0, side == i ? rise.value : -rise.value);
      for (std::size_t k = from; k < to; ++k)
        most_from_one = std::max(most_from_one, towards * (mean(k, k + 1) - mean(from, to)) /
                                                    static_cast<double>(to - from - 1));
    }
    // It must also be clear without the value that does most for it, which may be a small spike.
    return std::min(
        std::abs(rise.value) / rise.estimate(1 - chance / places).margin(),
        (std::abs(rise.value) - most_from_one) / rise.estimate(1 - 10 * chance / places).margin());
  }

  std::vector<Location> rises_at(const std::vector<std::size_t>& edges) const {
    // Spikes count for a little, since in a short series they may be ordinary noise.
    double residue = spikes_.empty() ? 0
                                     : static_cast<double>(spikes_.size()) *
                                           std::pow(spike_height * noise_, 2) / 4;
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) residue += cost(edges[i], edges[i + 1]);
    // Each level is fitted, and so is the place of each step after the one under test.
    const double freedom =
        static_cast<double>(indices_.size()) - 2 * static_cast<double>(edges.size() - 2);
    std::vector<Location> rises;
    for (std::size_t i = 1; i + 1 < edges.size(); ++i) {
      const double weight = 1 / static_cast<double>(edges[i] - edges[i - 1]) +
                            1 / static_cast<double>(edges[i + 1] - edges[i]);
      rises.push_back({mean(edges[i], edges[i + 1]) - mean(edges[i - 1], edges[i]),
                       std::max(residue / freedom, least_noise_ * least_noise_) * weight, freedom});
    }
    return rises;
  }

  double smallest_;
  double least_noise_;
  double noise_;
  double origin_;
  std::vector<std::size_t> spikes_;
  std::vector<std::size_t> indices_;
  std::vector<double> sums_{0};
  std::vector<double> squares_{0};
  std::vector<std::size_t> edges_;
};

}  // namespace

std::vector<Steps> change_points(std::span<const std::vector<double>> series, double smallest,
                                 std::span<const double> least_noises) {
  std::vector<Split> splits;
  splits.reserve(series.size());
  for (std::size_t i = 0; i < series.size(); ++i) {
    // Even values that repeat exactly are not known exactly.
    splits.emplace_back(series[i], smallest,
                        std::max(least_noises.empty() ? 0 : least_noises[i], 1e-4));
  }
  // The more series have steps, the more lenient the test of each may be.
  for (std::size_t assumed = series.size();;) {
    std::vector<Steps> found;
    found.reserve(splits.size());
    for (const Split& split : splits)
      found.push_back(split.pruned(false_alarms * static_cast<double>(assumed) /
                                   static_cast<double>(series.size())));
    const auto with_steps = static_cast<std::size_t>(
        std::ranges::count_if(found, [](const Steps& one) { return !one.steps.empty(); }));
    if (with_steps == 0 || with_steps >= assumed) return found;
    assumed = with_steps;
  }
}

}  // namespace ochre::analysis
