#include "analysis/prediction/forecast.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/convergence/coverage.hpp"
#include "analysis/prediction/mass_spectrum.hpp"
#include "kernels/ifs/scatter.hpp"

namespace ochre::analysis {
namespace {

constexpr std::size_t sample_size = 512;

double time_to_match(const Raster<double>& masses, double inside, double target) {
  MassSpectrum spectrum;
  for (const double mass : masses.values) spectrum.add(mass / inside);
  return spectrum.time_to_come_within(target) / inside;
}

/// A light pixel that the scatter happens to miss or to overfill adds too little to the total
/// variation, so those with few points are measured again with many more.
void sharpen(const ifs::Scatter& scatter, const ifs::Support* reference, ifs::Scatter::Pass pass,
             double finer, Raster<double>& masses) {
  Raster<std::uint8_t> light(masses.size);
  for (std::size_t i = 0; i < light.values.size(); ++i) {
    light.values[i] =
        static_cast<std::uint8_t>(masses.values[i] * pass.density < 4 &&
                                  (reference == nullptr || reference->mask.values[i] != 0));
  }
  const ifs::Focus focus(light);
  Raster<double> again(masses.size);
  if (scatter.add_masses({finer, 64, &focus, pass.max_work}, again) >= pass.max_work) return;
  for (std::size_t i = 0; i < light.values.size(); ++i) {
    if (light.values[i] != 0) masses.values[i] = again.values[i];
  }
}

double measure_forecast(const ifs::Pieces& pieces, const ifs::Support* reference, double target) {
  const ifs::Scatter scatter(pieces, sample_size, 0);
  const Size size = pieces.system().size;
  const double least_points = std::max(2 * static_cast<double>(size.pixels()), 4096.0);
  for (ifs::Scatter::Pass pass{least_points, sample_size, nullptr, 2e8 + 200 * least_points};
       pass.density < 1e100;) {
    Raster<double> masses(size);
    if (scatter.add_masses(pass, masses) >= pass.max_work) break;
    const double inside = std::accumulate(masses.values.begin(), masses.values.end(), 0.0);
    if (inside == 0) {
      pass.density *= 32;
      continue;
    }
    const double iterations = time_to_match(masses, inside, target);
    const double needed =
        std::max(least_points / inside,
                 std::min(iterations, 32 * static_cast<double>(masses.nonzero()) / inside));
    if (pass.density >= 0.7 * needed) {
      if (pass.density < 8 * iterations)
        sharpen(scatter, reference, pass, 8 * std::min(iterations, 2 * pass.density), masses);
      return time_to_match(masses, inside, target);
    }
    pass.density = needed;
  }
  return NAN;
}

/// Such a chain dwells on one map, so hits come in runs and are far from Poisson.
bool is_sticky(const ifs::Chain& chain) {
  for (std::size_t map = 0; chain.is_markov() && map < chain.kept().size(); ++map) {
    if (chain.next(chain.state_of(map)).probabilities()[map] >
        0.5 + chain.next(0).probabilities()[map] / 2)
      return true;
  }
  return false;
}

}  // namespace

LightingForecast forecast(const ifs::Dynamics& dynamics, const Grid& grid,
                          const ifs::Support* reference, Aim aim, LightingEffort effort) {
  if (is_sticky(dynamics.chain())) return {NAN};
  // With many maps, the pieces that slack lets through multiply fast.
  const ifs::Pieces pieces(dynamics, grid, dynamics.maps().size() > 12 ? 1e-4 : 1e-2);
  if (aim.criterion == Criterion::measure) return {measure_forecast(pieces, reference, aim.target)};
  const LightingGoal goal =
      aim.criterion == Criterion::hausdorff
          ? LightingGoal{.radius = aim.target}
          : LightingGoal{.spared = reference->pixels - pixels_needed(*reference, aim.target)};
  return forecast_lighting(pieces, *reference, goal, effort);
}

}  // namespace ochre::analysis
