// The range of an axis, and where its ticks go.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace ochre::analysis {

struct Extent {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  void include(double number, bool is_log) {
    if (!std::isfinite(number) || (is_log && number <= 0)) return;
    low = std::min(low, number);
    high = std::max(high, number);
  }

  Extent padded(double share, bool is_log) const {
    if (is_log) {
      const double factor = low == high ? 2 : std::pow(high / low, share);
      return {low / factor, high * factor};
    }
    const bool is_flat = high - low <= 1e-9 * std::abs(high);
    const double margin = !is_flat ? share * (high - low) : low == 0 ? 1 : std::abs(low) / 10;
    return {low - margin, high + margin};
  }
};

struct Tick {
  std::string label;
  double position;
};

/// Whether these positions are spread more evenly on a logarithmic axis.
bool suits_log_axis(std::vector<double> positions);

/// The same for rising positions that start at zero, which such an axis must show apart.
bool suits_log_axis_after_zero(const std::vector<double>& positions);

/// Round numbers within an extent, at most about six.
std::vector<double> round_numbers(Extent extent, bool is_log);

/// Round numbers on an axis of equal cells, where cell i stands for numbers[i]. There must be two
/// or more, and they must rise, but need not do so evenly.
std::vector<Tick> round_ticks_among(const std::vector<double>& numbers);

/// "250k", "1.5M", "0.02", "1e-06"
std::string compact(double number);

}  // namespace ochre::analysis
