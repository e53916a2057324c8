#include "analysis/figures/density_stack.hpp"

#include <numeric>

namespace ochre::analysis {
namespace {

/// The lower edge of a bin, or for one past the last, the upper edge of all.
double edge(const Histogram& histogram, std::size_t bin) {
  const std::vector<double>& centres = histogram.centres;
  if (centres.size() == 1) return centres[0];
  const std::size_t above = std::clamp<std::size_t>(bin, 1, centres.size() - 1);
  const double steps = static_cast<double>(bin) - static_cast<double>(above) - 0.5;
  return centres[above] + steps * (centres[above] - centres[above - 1]);
}

Extent span_of(const Histogram& histogram) {
  return {edge(histogram, 0), edge(histogram, histogram.centres.size())};
}

void spread(double mass, Extent over, const DensityStack& stack, std::vector<double>& masses) {
  const double from = (over.low - stack.range.low) / stack.bin_width();
  const double to = (over.high - stack.range.low) / stack.bin_width();
  const auto bin_at = [&](double place) {
    return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(stack.bins - 1)));
  };
  const std::size_t last = bin_at(to);
  double given = 0;
  for (std::size_t bin = bin_at(from); bin < last; ++bin) {
    const double below = mass * (static_cast<double>(bin + 1) - from) / (to - from);
    masses[bin] += below - given;
    given = below;
  }
  masses[last] += mass - given;
}

std::vector<double> mean_density(const std::vector<Histogram>& group, const DensityStack& stack) {
  if (group.empty()) return {};
  std::vector<double> column(stack.bins);
  for (const Histogram& histogram : group) {
    if (const Extent span = span_of(histogram); span.low == span.high) {
      spread(1, span, stack, column);
      continue;
    }
    for (std::size_t i = 0; i < histogram.centres.size(); ++i) {
      const Extent bin{edge(histogram, i), edge(histogram, i + 1)};
      spread(histogram.densities[i] * (bin.high - bin.low), bin, stack, column);
    }
  }
  for (double& mass : column) mass /= static_cast<double>(group.size()) * stack.bin_width();
  return column;
}

}  // namespace

double DensityStack::half_tone() const {
  double sum = 0;
  std::size_t cells = 0;
  for (const std::vector<double>& column : columns) {
    sum = std::accumulate(column.begin(), column.end(), sum);
    cells += column.size();
  }
  return sum > 0 ? 1.5 * sum / static_cast<double>(cells) : 1;
}

DensityStack stacked(const std::vector<std::vector<Histogram>>& groups, std::size_t most_bins) {
  Extent range;
  double finest = HUGE_VAL;
  for (const std::vector<Histogram>& group : groups) {
    for (const Histogram& histogram : group) {
      const Extent span = span_of(histogram);
      range.include(span.low, false);
      range.include(span.high, false);
      finest =
          std::min(finest, (span.high - span.low) / static_cast<double>(histogram.centres.size()));
    }
  }
  if (!std::isfinite(range.high - range.low)) return {};
  DensityStack stack{range.padded(0, false)};
  const double bins = std::round((stack.range.high - stack.range.low) / finest);
  stack.bins = static_cast<std::size_t>(std::min(bins, static_cast<double>(most_bins)));
  for (const std::vector<Histogram>& group : groups)
    stack.columns.push_back(mean_density(group, stack));
  return stack;
}

}  // namespace ochre::analysis
