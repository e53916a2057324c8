// Colours for the numbers from 0 to 1.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/image.hpp"

namespace ochre::analysis {

/// `from` at a share of 0, and `to` at 1.
Rgb mixed(Rgb from, Rgb to, double share);

/// Evenly spaced colours, with straight lines in sRGB between them.
class ColorMap {
 public:
  /// One of `names()`, or 2 to 256 hex colours joined by commas: "#fff,#204020". The signs # are
  /// optional. Throws std::invalid_argument, with the cause.
  explicit ColorMap(std::string_view text);

  static std::vector<std::string> names();

  /// `share` is from 0 to 1.
  Rgb operator()(double share) const;
  /// Gives each level, from 0 to 255, its colour. The image is grey if the map is.
  Image applied(Raster<std::uint8_t> levels) const;

 private:
  std::vector<Rgb> stops_;
};

}  // namespace ochre::analysis
