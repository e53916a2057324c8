// Spreads the invariant measure over the pixels, without an orbit.
//
// Pieces are split until they are light. One that fits in a pixel is placed exactly, and any other
// as the image of a stratified sample of the measure, with points in proportion to its mass. That
// is unbiased, however the maps overlap. Pieces that miss the pixels in focus are dropped whole, so
// a focus on rare pixels reaches masses that no orbit could.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/ifs/pieces.hpp"

namespace ochre::ifs {

/// A set of pixels that can quickly tell whether a box meets it.
class Focus {
 public:
  explicit Focus(const Raster<std::uint8_t>& mask);
  /// The box is in pixel coordinates.
  bool meets(const Window& box) const;

 private:
  Raster<std::uint32_t> below_left_;  // How many are below and left of each pixel corner.
};

class Scatter {
 public:
  struct Pass {
    double density;  ///< Points for each unit of measure.
    /// Pieces are split down to this many points. Few suit a narrow focus.
    double piece_points;
    const Focus* focus = nullptr;  ///< Only the pixels in it get their whole mass.
    double max_work = HUGE_VAL;    ///< A band is abandoned here. A unit is about one point.
  };

  /// `pieces` must outlive it. Different numbers give independent estimates.
  Scatter(const Pieces& pieces, std::size_t sample_size, std::uint64_t number);

  /// Adds each pixel's mass, and returns the work done.
  double add_masses(const Pass& pass, Raster<double>& masses) const;

  /// For each map, how often the pieces' compositions use it, summed over their mass times the
  /// weight of its pixel. That is the derivative of the sum of weight times mass, with respect to
  /// the logarithm of the map's probability.
  std::vector<double> usage(const Pass& pass, const Raster<double>& weights) const;

 private:
  /// Rows that can be done in parallel. The cuts do not depend on the threads.
  std::vector<Window> bands(const Pass& pass) const;
  template <class Land, class Done>
  double walk(const Pass& pass, const Window& band, const Land& land, const Done& done) const;

  const Pieces& pieces_;
  std::vector<std::vector<Vector>> samples_;
  Stream phases_;
};

}  // namespace ochre::ifs
