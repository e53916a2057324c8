// Sphere tracing (Hart 1996): where each pixel's ray first enters a solid, within a window.
//
// A ray at which the field is f, and falls no faster than L, is free for a further f / L. The rules
// differ in where L comes from. Under all of them, a hit is a point where the field is negative.
#pragma once

#include <optional>

#include "kernels/field/precision.hpp"
#include "kernels/solid/trace/camera.hpp"

namespace ochre::solid {

enum class Stepping : std::uint8_t {
  naive,   ///< L = 1, which is right only for a distance.
  global,  ///< One bound on the gradient.
  /// Bounds on the slope along the rays, over a hierarchy of stretches of bundles of rays. It also
  /// skips empty space and shortens the tape.
  local,
  dense,  ///< Equal steps of a quarter of a pixel, whatever the field: a reference.
};

struct Scene {
  Region window;
  Camera camera;
  Size size;
};

struct TraceOptions {
  Stepping stepping = Stepping::local;
  int max_steps = 10'000;  ///< For one ray to find its surface. Dense steps have no limit.
  bool shades = false;
};

struct Tracing {
  /// From the eye. Infinite for a ray that hits nothing, and NaN for one that ran out of steps.
  Raster<float> depth;
  /// Evaluations for that ray alone, at a point or over a stretch of it.
  Raster<std::uint32_t> steps;
  std::optional<Raster<float>> image{};  ///< See shading.hpp.
  std::size_t cut = 0;                   ///< Rays that start inside the solid.
  std::size_t regions = 0;               ///< Bounded for bundles of rays.
  double gradient_bound = NAN;           ///< Of the global rule.
  field::Precision precision{};
};

/// Throws std::invalid_argument if the rule cannot work for the formula.
void check_stepping(const field::Formula& formula, Stepping stepping);

/// Whether doubles tell the pixels apart.
bool resolves(const Scene& scene);

Tracing trace(const field::Formula& formula, const Scene& scene, const TraceOptions& options = {});

/// An upper estimate in bytes, without the pictures.
double trace_memory(std::size_t operations, int threads);

/// Marks the rays that gave up, or ended over a pixel's width behind the reference's hit. An
/// earlier hit is no error: it is in the solid, so the reference stepped over it.
Raster<std::uint8_t> wrong_pixels(const Raster<float>& depth, const Raster<float>& reference,
                                  const Scene& scene);

}  // namespace ochre::solid
