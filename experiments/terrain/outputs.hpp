// What the terrain experiment reports, and draws.
#pragma once

#include "analysis/terrain/scaling.hpp"
#include "harness/experiment/trial.hpp"

namespace ochre {

struct HurstOutputs {
  HurstOutputs(Outputs& out, const std::string& name, const std::string& meaning)
      : hurst(out, {name, meaning}),
        finest(out, detail(name + "_finest", "the smallest scale in its fit", "samples")),
        coarsest(out, detail(name + "_coarsest", "the largest", "samples")) {}

  void set(Results& results, const analysis::HurstFit& fit) const {
    results.set(hurst, fit.hurst);
    results.set(finest, fit.finest);
    results.set(coarsest, fit.coarsest);
  }

  Measurement hurst;
  Scalar<double> finest;
  Scalar<double> coarsest;
};

struct TerrainOutputs {
  Outputs& out;
  Outputs& summary;

  HurstOutputs hurst_variogram{out, "hurst_variogram", "H from the variogram's slope"};
  HurstOutputs hurst_whittle{out, "hurst_whittle", "H by Whittle's likelihood"};
  HurstOutputs hurst_spectrum{out, "hurst_spectrum", "H from the radial spectrum's slope"};
  HurstOutputs hurst_dfa{out, "hurst_dfa", "H of a profile, by detrended fluctuation analysis"};
  Measurement anisotropy{out, {"anisotropy", "the variogram along y over that along x, at lag 5"}};
  Measurement kurtosis{out, {"kurtosis", "of differences at lag 1; 3 if they are normal"}};
  Scalar<double> fitted_amplitude{
      out, detail("fitted_amplitude", "the amplitude that goes with hurst_variogram")};
  Scalar<double> variogram_error{
      out, {"variogram_error", "RMS log ratio of the variogram to theory, over the fitted lags"}};
  Scalar<double> expected_error{
      out, {"expected_error", "the same for the method's expected variogram, over all lags"}};

  Series lag{out, {"variogram_lag", "the distance along an axis", "", {"lag"}}};
  Series variogram{out, {"variogram", "the mean square difference, over both axes", "", {"lag"}}};
  Series variogram_x{out, {"variogram_x", "along x", "", {"lag"}}};
  Series variogram_y{out, {"variogram_y", "along y", "", {"lag"}}};
  Series variogram_falling{
      out, {"variogram_falling", "at the lag to the right and the lag down", "", {"lag"}}};
  Series variogram_rising{
      out, {"variogram_rising", "at the lag to the right and the lag up", "", {"lag"}}};
  Series theory{out,
                {"variogram_theory",
                 "its value in fractional Brownian motion; for a file, the fitted law",
                 "",
                 {"lag"}}};
  Series expected{
      out, {"variogram_expected", "its exact mean for this method, over both axes", "", {"lag"}}};
  Series expected_x{out, {"variogram_expected_x", "along x", "", {"lag"}}};
  Series expected_y{out, {"variogram_expected_y", "along y", "", {"lag"}}};
  Series frequency{out, {"spectrum_frequency", "cycles in a unit of distance", "", {"ring"}}};
  Series spectrum{out, {"spectrum", "the power density in each ring", "", {"ring"}}};
  Series dfa_window{out, {"dfa_window", "the length of the windows", "", {"window"}}};
  Series dfa_fluctuation{
      out, {"dfa_fluctuation", "the RMS distance from each window's line", "", {"window"}}};
  HeightField height{out,
                     {"height", "the surface or profile, or a row for each coordinate of a path"}};

  Scalar<std::string> setting{summary, {"setting", "the parameters that set these trials apart"}};
  Scalar<std::size_t> fields{summary, {"fields", "how many replicates are combined"}};
  Scalar<double> ensemble_error{
      summary,
      {"ensemble_error", "RMS log ratio of their mean variogram to theory, over all lags"}};
  Scalar<double> centre_to_corner{
      summary, {"centre_to_corner", "increment_variance at the centre over that at the corners"}};
  Field<float> increment_variance{summary,
                                  {.name = "increment_variance",
                                   .meaning = "the mean square difference at lag 1, at each place",
                                   .style = {analysis::Tone::contrast}}};
};

inline std::vector<FigureInfo> terrain_figures() {
  const auto power_law = [](FigureInfo figure) {
    figure.is_log = figure.is_mean = true;
    return figure;
  };
  const auto over_theory = [&](FigureInfo figure) {
    figure.over = "variogram_theory";
    return power_law(std::move(figure));
  };
  return {power_law({"variogram", "variogram_lag", "variogram", "lag", "mean square difference"}),
          over_theory({"variogram", "variogram_lag", "measured", "lag", "variogram / theory"}),
          over_theory({"variogram_expected", "variogram_lag", "expected", "lag",
                       "expected variogram / theory"}),
          power_law({"spectrum", "spectrum_frequency", "spectrum", "frequency", "power density"}),
          power_law({"dfa_fluctuation", "dfa_window", "dfa", "window", "fluctuation"}),
          {"hurst_whittle"},
          {"anisotropy"},
          {"kurtosis"},
          {.y = "variogram_error",
           .x = "kernel_seconds",
           .name = "error-time",
           .x_label = "kernel_seconds (s)",
           .y_label = "variogram_error",
           .is_log = true},
          {"kernel_seconds"}};
}

}  // namespace ochre
