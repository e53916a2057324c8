#include "analysis/terrain/radial_spectrum.hpp"

#include "analysis/statistics/likelihood.hpp"
#include "analysis/terrain/periodogram.hpp"

namespace ochre::analysis {
namespace {

/// How many terms under Hann's window are worth one independent one.
constexpr double window_redundancy = 35.0 / 18;

}  // namespace

template <class Real>
RadialSpectrum::RadialSpectrum(const Raster<Real>& heights)
    : dimensions(terrain::dimensions_of<Real>), side(shorter_side(heights.size, dimensions)) {
  const Rings rings(side);
  if (rings.size() == 0) return;
  const double samples = dimensions == 1 ? side : static_cast<double>(heights.size.pixels());
  for (const Ring& ring : ring_totals(ring_sums(heights, rings))) {
    frequencies.push_back(ring.frequency());
    densities.push_back(ring.density(samples, dimensions));
    terms.push_back(ring.terms);
  }
}

template RadialSpectrum::RadialSpectrum(const terrain::Surface&);
template RadialSpectrum::RadialSpectrum(const terrain::Profiles&);

double RadialSpectrum::memory(Size size, int dimensions, int threads) {
  return ring_sums_memory(size, dimensions, threads);
}

HurstFit RadialSpectrum::fit(std::optional<WholeRange> wavenumbers) const {
  if (!wavenumbers) wavenumbers = {6, std::min(static_cast<int>(2 * std::sqrt(side)), side / 8)};
  std::vector<double> fitted;
  std::vector<double> powers;
  std::vector<double> freedom;
  for (std::size_t i = 0; i < frequencies.size(); ++i) {
    if (!wavenumbers->contains(std::round(frequencies[i] * side))) continue;
    fitted.push_back(frequencies[i]);
    powers.push_back(densities[i]);
    freedom.push_back(terms[i] / std::pow(window_redundancy, dimensions));
  }
  if (fitted.size() < 3) return {};
  const auto power_law = [&](double hurst) {
    PowerModel model;
    for (const double frequency : fitted) {
      model.powers.push_back(std::pow(frequency, -2 * hurst - dimensions));
      model.derivatives.push_back(-2 * std::log(frequency) * model.powers.back());
    }
    return model;
  };
  const Estimate hurst = fit_powers(powers, freedom, power_law, -2, 3);
  if (std::isnan(hurst.value)) return {};
  return {hurst, 1 / fitted.back(), 1 / fitted.front()};
}

}  // namespace ochre::analysis
