// What the noise-chaos experiment reports, and draws.
#pragma once

#include <array>

#include "analysis/chaos/horizon.hpp"
#include "harness/experiment/trial.hpp"

namespace ochre {

struct TwinOutputs {
  TwinOutputs(Outputs& out, const std::string& kind)
      : horizon(out,
                {"horizon_" + kind, "the median time until twins under " + kind + " noise part",
                 "steps or time", "parted_" + kind}),
        parted(out, {"parted_" + kind, "whether over half of them did"}),
        errors(out, {"error_" + kind, "their median distance", "", {"moment"}}),
        example(out, {"twin_" + kind, "the first coordinate of one such twin", "", {"point"}}) {}

  void set(Results& results, const analysis::Twins& twins) const {
    results.set(horizon, twins.horizon);
    results.set(parted, twins.horizon.bound == analysis::Bound::exact);
    results.set(errors, twins.errors);
    results.set(example, twins.example);
  }

  Measurement horizon;
  Scalar<bool> parted;
  Series errors;
  Series example;
};

struct ChaosOutputs {
  Outputs& out;
  Outputs& summary;

  std::array<Measurement, 3> exponents{
      {{out, {"lyapunov", "the largest exponent, for each step or a flow's unit of time"}},
       {out, {"lyapunov_2", "the second"}},
       {out, {"lyapunov_3", "the third"}}}};
  Scalar<double> kaplan_yorke{out, {"kaplan_yorke", "the dimension that the exponents imply"}};
  Scalar<double> mean{out, {"mean", "of the first coordinate, in the long run"}};
  Scalar<double> deviation{out, {"deviation", "its standard deviation"}};
  Scalar<std::int64_t> orbits{out, detail("orbits_run", "how many orbits shared the steps")};
  Scalar<std::int64_t> measured_steps{
      out,
      detail("measured_steps", "the steps before any escape or collapse, which are those used")};
  Scalar<std::int64_t> boundary_hits{out,
                                     {"boundary_hits", "steps that were reflected or clamped"}};
  Scalar<std::int64_t> escapes{out, {"escapes", "orbits that diverged"}};
  Scalar<std::int64_t> collapses{
      out, {"collapses", "orbits that rounding trapped on an unstable point or cycle"}};
  Scalar<std::int64_t> fixed_points{
      out, detail("fixed_points", "orbits that came to stand exactly still, stably or not")};
  Scalar<std::int64_t> cycle_length{
      out,
      detail("cycle_length", "the longest exact cycle that an orbit was seen to end on", "steps")};

  Series time{out, {"time", "since the twins set out", "steps or time", {"moment"}}};
  Series orbit{out, {"orbit", "the first coordinate of one orbit", "", {"point"}}};
  Series orbit_time{
      out, {"orbit_time", "the times of that orbit and its twins", "steps or time", {"point"}}};
  TwinOutputs shared{out, "shared"};
  TwinOutputs independent{out, "independent"};
  Scalar<int> pairs{out, detail("pairs_used", "the twins whose orbit did not escape first")};

  Scalar<double> snr{
      out, {"snr", "the noiseless orbit's mean square over that of the distance from it", "dB"}};
  Scalar<double> drift{out, {"drift", "the root mean square distance from the noiseless orbit"}};
  Scalar<int> drift_lost{out,
                         detail("drift_lost", "of its 32 pairs of orbits, those that escaped")};
  Scalar<double> strays{
      out, {"strays", "the share of an IFS's points that miss its attractor's pixels"}};
  Scalar<double> picture_distance{
      out, {"picture_distance", "total variation between its pictures with and without noise"}};
  Field<std::uint64_t> hits{out, {"hits", "the noisy IFS's points in each pixel"}};

  Scalar<double> start_distance{
      out,
      {"start_distance", "total variation between the long-run distributions from two starts"}};
  Scalar<double> sampling_distance{
      out, {"sampling_distance", "the same between two runs from one start"}};
  Scalar<int> distribution_lost{
      out, detail("distribution_lost", "of its 96 orbits, those that escaped or collapsed")};
  Series bin{out, {"bin", "the first coordinate at the centre of each bin", "", {"interval"}}};
  Series density{out, {"density", "its long-run density, from start", "", {"interval"}}};
  Series other_density{out, {"other_density", "the same from other_start", "", {"interval"}}};

  Scalar<std::string> setting{summary, {"setting", "the other parameters of a sweep over sigma"}};
  Scalar<std::string> crossing{summary, {"crossing", "what the exponent does as sigma grows"}};
  Measurement threshold{summary, {"threshold", "the sigma at which it is zero"}};
};

inline std::vector<FigureInfo> chaos_figures() {
  return {{.y = "lyapunov", .is_signed = true},
          {.y = "error_shared",
           .x = "time",
           .name = "error-shared",
           .x_label = "time",
           .y_label = "distance under shared noise",
           .is_y_log = true},
          {.y = "error_independent",
           .x = "time",
           .name = "error-independent",
           .x_label = "time",
           .y_label = "distance under independent noise",
           .is_y_log = true},
          {.y = "horizon_shared"},
          {.y = "horizon_independent"},
          {.y = "orbit",
           .x = "orbit_time",
           .name = "orbits",
           .x_label = "time",
           .y_label = "x",
           .also = {"twin_shared", "twin_independent"},
           .beside = "histograms"},
          {.y = "density",
           .x = "bin",
           .name = "histograms",
           .x_label = "x",
           .y_label = "density",
           .also = {"other_density"}},
          {.y = "density",
           .x = "bin",
           .name = "bifurcation",
           .x_label = "x",
           .y_label = "density",
           .is_stacked = true},
          {.y = "snr"},
          {.y = "strays"}};
}

}  // namespace ochre
