// The squared terms of a Fourier transform, summed over rings of frequency.
//
// A plane is taken out and Hann's window applied first. Frequencies are in cycles a sample, or for
// a surface in cycles a row.
#pragma once

#include <cmath>
#include <functional>
#include <span>
#include <vector>

#include "kernels/terrain/heights.hpp"

namespace ochre::analysis {

/// Sums over the terms of one ring.
struct Ring {
  double power = 0;
  double squared_frequency = 0;
  double terms = 0;

  double frequency() const { return std::sqrt(squared_frequency / terms); }
  double density(double samples, int dimensions) const {
    constexpr double window_mean_square = 3.0 / 8;
    return power / terms / (samples * std::pow(window_mean_square, dimensions));
  }
};

/// From two waves across `side` up to the frequency `limit`. They are one wave wide up to 32, and
/// then widen in proportion.
class Rings {
 public:
  explicit Rings(double side, double limit = 0.5);

  std::size_t size() const { return edges_.size() - 1; }

  /// Of the frequencies (across, k / period) for k from 0 to period / 2, how many come before a
  /// ring. Ring `size()` is all that lies outside.
  int start(std::size_t ring, double across, int period) const {
    const double along = std::sqrt(std::max(edges_[ring] * edges_[ring] - across * across, 0.0));
    return std::min(static_cast<int>(std::ceil(along * period)), period / 2 + 1);
  }

 private:
  std::vector<double> edges_;
};

/// Negative wavenumbers along x mirror the positive ones, which therefore count for both.
inline int column_copies(int kx, int columns) { return 2 * kx % columns == 0 ? 1 : 2; }

struct SurfaceOptions {
  double aspect = 1;  ///< A pixel's height over its width.
  float gain = 1;     ///< Multiplies the heights.
  /// Is given the powers for each wavenumber along x, from several threads at once. They go by
  /// wavenumber down the rows, with -k at rows - k.
  std::function<void(int kx, std::span<const float> powers)> read_column;
};

/// A row of rings for each profile.
Raster<Ring> ring_sums(const terrain::Profiles& profiles, const Rings& rings);
/// A row of rings for each wavenumber along x.
Raster<Ring> ring_sums(const terrain::Surface& surface, const Rings& rings,
                       const SurfaceOptions& options = {});
double ring_sums_memory(Size size, int dimensions, int threads);

/// The sum of the rows.
std::vector<Ring> ring_totals(const Raster<Ring>& sums);

}  // namespace ochre::analysis
