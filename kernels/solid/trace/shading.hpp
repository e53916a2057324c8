// Lights a traced solid, with lamps that move with the camera.
#pragma once

#include "kernels/solid/trace/camera.hpp"

namespace ochre::solid {

/// An image runs from 0 for black to this for the background. No surface is quite as bright.
inline constexpr float background = 1;

/// For a surface whose outward normal, of any length, has these parts to the right, up and towards
/// the eye. NaN if it has no direction.
inline double brightness(double right, double up, double back) {
  const double scale = 1 / std::sqrt(right * right + up * up + back * back);
  const auto facing = [&](double x, double y, double z) {
    return (x * right + y * up + z * back) * scale;
  };
  const auto lit = [](double cosine) { return cosine < 0 ? 0 : cosine; };
  const auto squared = [](double a) { return a * a; };
  const double key = lit(facing(-0.48, 0.64, 0.6));
  const double fill = lit(facing(0.8, -0.168, 0.576));
  const double sky = 0.5 + 0.5 * facing(0, 0.8, 0.6);
  // Halfway between the key light and the eye.
  const double mirrored = lit(facing(-0.268, 0.358, 0.894));
  const double gloss = squared(squared(squared(squared(squared(mirrored)))));
  return 0.05 + 0.14 * sky + 0.58 * key + 0.14 * fill + 0.18 * gloss;
}

/// Completes an image. Hits that it has as NaN, because the field has no gradient there, are lit by
/// the slope of the depths. Then whatever lies behind its surroundings is darkened, as a hollow is.
/// Rays that gave up become NaN.
void finish_image(Raster<float>& image, const Raster<float>& depth, const View& view);

}  // namespace ochre::solid
