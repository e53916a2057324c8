// All that says how a field is drawn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/stretch.hpp"
#include "analysis/tone.hpp"

namespace ochre::analysis {

/// The values at which contours are drawn.
struct ContourLevels {
  /// The levels are the multiples of the range's length over this.
  int count = 16;
  /// In place of that, `count` magnitudes in geometric progression, each with both signs.
  bool is_log = false;
  /// In place of either, these, in rising order.
  std::vector<double> listed{};

  bool operator==(const ContourLevels&) const = default;
};

/// A tone ignores the members that do not bear on it.
struct Style {
  static constexpr double usual_width = 1.5;

  Tone tone = Tone::log;
  /// What ColorMap takes, or empty for the tone's own. For a fill or a stroke, paper and then ink.
  std::string colors{};
  /// Of lines, in the picture's pixels.
  double width = usual_width;
  ContourLevels levels{};
  /// The values at the two ends of the colours, if not the tone's choice.
  std::optional<Stretch> range{};
};

}  // namespace ochre::analysis
