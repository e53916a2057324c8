// The ways of turning a field into a picture.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ochre::analysis {

enum class Tone : std::uint8_t {
  /// Density on a logarithmic scale. Zero is black, and the least positive value is still visible.
  log,
  /// 16 levels for each hit, so white from 16 hits on.
  x16,
  /// From the least value, or zero if that is lower, to the greatest.
  linear,
  /// From the 1st percentile to the 99th, for small departures from an even field.
  contrast,
  /// From the least value to the greatest.
  height,
  /// A surface lit from the side, or a drawing of a curve.
  relief,
  /// A colour for each whole number, unlike those of the numbers near it.
  labels,
  /// The region where the value is negative, or where a mask or a count is not zero.
  fill,
  /// The outline of that region.
  stroke,
  /// Level lines, and the outline in bold.
  contours,
  /// Colours that part at zero, and the outline. Its name, "signed", is a keyword here.
  diverging,
};

/// In the order of Tone. Result files store these names.
inline constexpr std::array<std::string_view, 11> tone_names{
    "log",    "x16",  "linear", "contrast", "height", "relief",
    "labels", "fill", "stroke", "contours", "signed"};

/// Whether it draws a shape, and so looks between pixels for where the value crosses a level.
inline bool draws_shape(Tone tone) { return tone >= Tone::fill; }

inline std::string_view name_of(Tone tone) { return tone_names[static_cast<std::size_t>(tone)]; }

inline std::optional<Tone> tone_named(std::string_view name) {
  const auto* found = std::find(tone_names.begin(), tone_names.end(), name);
  if (found == tone_names.end()) return std::nullopt;
  return static_cast<Tone>(found - tone_names.begin());
}

}  // namespace ochre::analysis
