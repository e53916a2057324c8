#include "experiments/terrain/variograms.hpp"

#include "analysis/terrain/increments.hpp"
#include "analysis/terrain/variogram_error.hpp"

namespace ochre {

using analysis::Variogram;

VariogramReport::VariogramReport(const TerrainOutputs& outputs, Results& results,
                                 const Variogram& measured, Units units)
    : outputs_(outputs),
      results_(results),
      measured_(measured),
      units_(units),
      fit_(measured.fit()),
      differences_(analysis::along_axes(measured.lags, measured.dimensions, measured.order)) {}

void VariogramReport::set(const Series& output, std::span<const double> squares) const {
  results_.set(output, scaled(squares, units_.height * units_.height));
}

void VariogramReport::set_mean(const Series& output, std::span<const double> on_axes) const {
  std::vector<double> mean(measured_.lags.size());
  for (std::size_t i = 0; i < on_axes.size(); ++i)
    mean[i % mean.size()] += on_axes[i] / measured_.dimensions;
  set(output, mean);
}

std::vector<double> VariogramReport::fitted_law() const {
  std::vector<double> law;
  law.reserve(differences_.size());
  for (const terrain::Difference& difference : differences_)
    law.push_back(std::pow(difference.right + difference.down, 2 * fit_.hurst.value));
  return scaled(law, analysis::variogram_factor(in_range(measured_.on_axes()), in_range(law)));
}

std::vector<double> VariogramReport::in_range(std::span<const double> on_axes) const {
  std::vector<double> kept;
  for (std::size_t i = 0; i < on_axes.size(); ++i) {
    if (measured_.fitted.contains(measured_.lags[i % measured_.lags.size()]))
      kept.push_back(on_axes[i]);
  }
  return kept;
}

void VariogramReport::describe() const {
  outputs_.hurst_variogram.set(results_, fit_);
  results_.set(outputs_.lag, scaled(measured_.lags, units_.distance));
  set_mean(outputs_.variogram, measured_.on_axes());
  set(outputs_.variogram_x, measured_.along(Variogram::along_x));
  set(outputs_.variogram_y, measured_.along(Variogram::along_y));
  set(outputs_.variogram_falling, measured_.along(Variogram::falling));
  set(outputs_.variogram_rising, measured_.along(Variogram::rising));
  const double hurst = fit_.hurst.value;
  const double factor = analysis::variogram_factor(
      in_range(measured_.on_axes()), in_range(terrain::fbm_variogram(hurst, differences_)));
  results_.set(outputs_.fitted_amplitude,
               units_.height * std::sqrt(factor) / std::pow(units_.distance, hurst));
}

void VariogramReport::set_error(std::span<const double> law) const {
  set_mean(outputs_.theory, law);
  results_.set(outputs_.variogram_error,
               analysis::variogram_error(in_range(measured_.on_axes()), in_range(law)));
}

void VariogramReport::compare(double hurst, std::span<const double> expected) const {
  const std::vector<double> law = terrain::fbm_variogram(hurst, differences_);
  set_error(law);
  if (expected.empty()) return;
  set_mean(outputs_.expected, expected);
  set(outputs_.expected_x, expected.first(measured_.lags.size()));
  set(outputs_.expected_y, expected.subspan(measured_.lags.size()));
  results_.set(outputs_.expected_error, analysis::variogram_error(expected, law));
}

void VariogramReport::compare_with_fit() const { set_error(fitted_law()); }

void EnsembleVariogram::add(const Results& results) {
  std::size_t place = 0;
  const std::span<const double> theory = results[outputs_.theory];
  for (const Series* axis : {&outputs_.variogram_x, &outputs_.variogram_y}) {
    const std::span<const double> measured = results[*axis];
    if (measured.size() != theory.size()) return;
    sums_.resize(std::max(sums_.size(), place + theory.size()));
    theory_sums_.resize(sums_.size());
    for (std::size_t i = 0; i < theory.size(); ++i, ++place) {
      sums_[place] += measured[i];
      theory_sums_[place] += theory[i];
    }
  }
}

double EnsembleVariogram::error() const { return analysis::variogram_error(sums_, theory_sums_); }

}  // namespace ochre
