// A trial's variogram beside theory and its method's exact expectation, in the user's units.
#pragma once

#include "analysis/terrain/variogram.hpp"
#include "experiments/terrain/outputs.hpp"
#include "kernels/terrain/method.hpp"

namespace ochre {

/// What a sample and a unit height are to the user.
struct Units {
  double distance;
  double height;
};

template <class Values>
std::vector<double> scaled(const Values& values, double factor) {
  std::vector<double> products(values.begin(), values.end());
  for (double& product : products) product *= factor;
  return products;
}

class VariogramReport {
 public:
  VariogramReport(const TerrainOutputs& outputs, Results& results,
                  const analysis::Variogram& measured, Units units);

  /// The differences that an expected variogram must be for.
  const std::vector<terrain::Difference>& differences() const { return differences_; }

  void describe() const;
  /// Against the law that was asked for. `expected` may be empty.
  void compare(double hurst, std::span<const double> expected) const;
  /// Against the power law that fits best.
  void compare_with_fit() const;

 private:
  std::vector<double> fitted_law() const;
  std::vector<double> in_range(std::span<const double> on_axes) const;
  void set_error(std::span<const double> law) const;
  void set_mean(const Series& output, std::span<const double> on_axes) const;
  void set(const Series& output, std::span<const double> squares) const;

  const TerrainOutputs& outputs_;
  Results& results_;
  const analysis::Variogram& measured_;
  Units units_;
  analysis::HurstFit fit_;
  std::vector<terrain::Difference> differences_;
};

/// The error of the mean variogram of one setting's replicates.
class EnsembleVariogram {
 public:
  explicit EnsembleVariogram(const TerrainOutputs& outputs) : outputs_(outputs) {}

  void add(const Results& results);
  /// NaN without the estimator `error`.
  double error() const;

 private:
  const TerrainOutputs& outputs_;
  std::vector<double> sums_;
  std::vector<double> theory_sums_;
};

}  // namespace ochre
