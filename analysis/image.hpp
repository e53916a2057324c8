// Pixels to look at: 8 bits a channel, in sRGB.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <variant>

#include "analysis/stretch.hpp"
#include "kernels/grid.hpp"

namespace ochre::analysis {

using Rgb = std::array<std::uint8_t, 3>;

using Image = std::variant<Raster<std::uint8_t>, Raster<Rgb>>;

struct Picture {
  Image image = Raster<std::uint8_t>(Size{});
  /// The values at the two ends of the colours, if the tone does not imply them.
  std::optional<Stretch> stretch{};
};

template <class Pixel>
Raster<Pixel> raster_of(Buffer<Pixel> pixels, Size size) {
  Raster<Pixel> raster(Size{});
  raster.size = size;
  raster.values = std::move(pixels);
  return raster;
}

}  // namespace ochre::analysis
