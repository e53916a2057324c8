#include "kernels/ifs/invariant_measure.hpp"

#include <algorithm>
#include <numeric>

#include <tbb/parallel_invoke.h>

#include "kernels/ifs/scatter.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::ifs {
namespace {

// This many points stay in the first-level cache.
constexpr double piece_points = 1024;

/// One unbiased estimate.
struct Estimate {
  /// Starts again, with `density` points for each unit of measure.
  void compute(double density) {
    // Where pieces stay large, the sample's own error is what remains, so it grows with the rest.
    const auto sample_size =
        static_cast<std::size_t>(std::clamp(2 * std::sqrt(density), piece_points, 0x1p17));
    std::ranges::fill(masses.values, 0);
    work = Scatter(pieces, sample_size / pieces.dynamics().chain().states() + 256, number)
               .add_masses({density, piece_points}, masses);
    inside = std::accumulate(masses.values.begin(), masses.values.end(), 0.0);
  }

  const Pieces& pieces;
  std::uint64_t number;
  Raster<double> masses{pieces.system().size};
  double inside = 0;
  double work = 0;
};

InvariantMeasure average(const Estimate& first, const Estimate& second) {
  InvariantMeasure measure{Raster<double>(first.masses.size)};
  if (first.inside == 0 || second.inside == 0) return measure;
  double difference = 0;
  for (std::size_t i = 0; i < measure.shares.values.size(); ++i) {
    const double p = first.masses.values[i] / first.inside;
    const double q = second.masses.values[i] / second.inside;
    measure.shares.values[i] = (p + q) / 2;
    difference += std::abs(p - q);
  }
  // The average strays from the truth as far as half the difference strays from zero, if the noise
  // is symmetric; in any case, by Jensen's inequality, at most twice as far.
  measure.error = difference / 4;
  return measure;
}

}  // namespace

InvariantMeasure invariant_measure(const Dynamics& dynamics, const Grid& grid, double wanted_error,
                                   double useful_error) {
  const Pieces pieces(dynamics, grid, 1e-5);
  Estimate first{pieces, 0};
  Estimate second{pieces, 1};

  const auto pixels = static_cast<double>(grid.size.pixels());
  const double max_work = std::max(0x1p32, 1024 * pixels);
  for (double density = std::max(4 * pixels, 0x1p14);;) {
    tbb::parallel_invoke([&] { first.compute(density); }, [&] { second.compute(density); });
    InvariantMeasure measure = average(first, second);
    const double room = max_work / first.work;
    if (first.inside == 0 && second.inside == 0 && density > 1e30) return measure;
    // The error falls at best in proportion to the work, and at worst as its square root.
    const bool hopeless = first.work > 0x1p24 && measure.error > useful_error * room;
    if (measure.error <= wanted_error || room < 2 || hopeless || density > 1e100) return measure;
    density *= std::min(
        {std::max(1.3 * portable::pow(std::min(measure.error / wanted_error, 100.0), 1.6), 2.0),
         32.0, room});
  }
}

}  // namespace ochre::ifs
