#include "analysis/prediction/forecast.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/convergence/coverage.hpp"
#include "analysis/prediction/mass_spectrum.hpp"
#include "kernels/ifs/scatter.hpp"

namespace ochre::analysis {
namespace {

/// The total variation rests on the sum of the masses' square roots, which a rough measure gives
/// well.
double measure_forecast(const ifs::Pieces& pieces, double target) {
  constexpr std::size_t sample_size = 512;
  const ifs::Scatter scatter(pieces, sample_size, 0);
  const Size size = pieces.system().size;
  const double least_points = std::max(2 * static_cast<double>(size.pixels()), 4096.0);
  const double max_work = 2e8 + 200 * least_points;
  for (double density = least_points; density < 1e100;) {
    Raster<double> masses(size);
    if (scatter.add_masses({density, sample_size, nullptr, max_work}, masses) >= max_work) break;
    const double inside = std::accumulate(masses.values.begin(), masses.values.end(), 0.0);
    if (inside == 0) {
      density *= 32;
      continue;
    }
    MassSpectrum spectrum;
    for (const double mass : masses.values) spectrum.add(mass / inside);
    const double points = spectrum.time_to_come_within(target);
    const double needed =
        std::max(least_points, std::min(points, 64 * static_cast<double>(masses.nonzero()))) /
        inside;
    if (density >= 0.7 * needed) return points / inside;
    density = needed;
  }
  return NAN;
}

}  // namespace

LightingForecast forecast(const ifs::Dynamics& dynamics, const Grid& grid,
                          const ifs::Support* reference, Aim aim, LightingEffort effort) {
  const ifs::Pieces pieces(dynamics, grid);
  if (aim.criterion == Criterion::measure) return {measure_forecast(pieces, aim.target)};
  const LightingGoal goal =
      aim.criterion == Criterion::hausdorff
          ? LightingGoal{.radius = aim.target}
          : LightingGoal{.spared = reference->pixels - pixels_needed(*reference, aim.target)};
  return forecast_lighting(pieces, *reference, goal, effort);
}

}  // namespace ochre::analysis
