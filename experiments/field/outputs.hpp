// What the field experiment reports, and draws.
#pragma once

#include "harness/experiment/trial.hpp"

namespace ochre {

struct FieldOutputs {
  Outputs& out;
  Outputs& summary;

  Scalar<std::size_t> inside{out, {"inside", "pixels whose centre is inside", "pixels"}};
  Scalar<double> area{out, {"area", "their area, in the window's units"}};
  Scalar<std::int64_t> pieces{out,
                              {"pieces", "connected pieces; pixels join at sides and corners"}};
  Scalar<std::int64_t> holes{out, {"holes", "outside regions that do not reach the border"}};
  Scalar<double> stray_share{
      out, {"stray_share", "the share of the area that is not in the largest piece"}};
  Scalar<double> symmetry{out, {"symmetry", "overlap over union with the left-right mirror image"}};
  Scalar<double> symmetry_vertical{out, detail("symmetry_vertical", "the same, top to bottom")};
  Measurement edge_dimension{out, {"edge_dimension", "the box dimension of the outline"}};
  Scalar<double> perimeter{out, {"perimeter", "the outline's length, without the window's border"}};
  Scalar<double> mean{out, {"mean", "of the finite values"}};
  Scalar<double> deviation{out, {"deviation", "their standard deviation"}};
  Scalar<double> least{out, detail("least", "the least of them")};
  Scalar<double> greatest{out, detail("greatest", "the greatest")};
  Scalar<std::int64_t> undefined{out, detail("undefined", "pixels whose value is NaN", "pixels")};
  Scalar<double> peak_frequency{
      out, {"peak_frequency", "where the spectrum is densest, in cycles a unit"}};
  Scalar<double> anisotropy{
      out, {"anisotropy", "the share of power that lies in the wrong direction for isotropy"}};
  Scalar<double> gradient_error{
      out, {"gradient_error", "the mean of | |gradient| - 1 |: 0 for a true distance"}};
  Scalar<double> steepest{out, {"steepest", "the greatest |gradient| that was sampled"}};
  Scalar<std::size_t> operations{
      out, detail("operations", "in the formula, once equal parts are merged")};
  Scalar<int> bits{out, detail("bits", "of the reals that it was evaluated in")};

  Series frequency{out, {"spectrum_frequency", "cycles in a unit of distance", "", {"ring"}}};
  Series spectrum{out, {"spectrum", "the power density in each ring", "", {"ring"}}};
  Series angle{out,
               {"spectrum_angle",
                "the direction across the crests, from +x towards +y",
                "degrees",
                {"sector"}}};
  Series angular_power{out,
                       {"angular_power",
                        "the power in each direction, over its share under isotropy",
                        "",
                        {"sector"}}};
  Field<float> value{
      out,
      {.name = "value",
       .meaning = "the formula at each pixel's centre; for a condition, negative where it holds",
       .style = {analysis::Tone::fill}}};
  Field<std::uint8_t> mask{
      out, {.name = "mask", .meaning = "1 inside and 0 outside", .style = {analysis::Tone::fill}}};

  Scalar<std::string> setting{summary, {"setting", "the parameters that set these trials apart"}};
  Scalar<std::size_t> fields{summary, {"fields", "how many replicates are combined"}};
  Scalar<double> whole_share{summary,
                             {"whole_share", "the share of them that are exactly one piece"}};
  Field<float> fill_probability{summary,
                                {.name = "fill_probability",
                                 .meaning = "the share of replicates in which each pixel is inside",
                                 .style = {.tone = analysis::Tone::linear, .range = {{0, 1}}}}};
};

inline std::vector<FigureInfo> field_figures() {
  return {{.y = "spectrum",
           .x = "spectrum_frequency",
           .name = "spectrum",
           .x_label = "frequency",
           .y_label = "power density",
           .is_log = true,
           .is_mean = true},
          {.y = "angular_power",
           .x = "spectrum_angle",
           .name = "directions",
           .x_label = "direction (degrees)",
           .y_label = "power / isotropic power",
           .is_mean = true},
          {"pieces"},
          {"stray_share"},
          {"edge_dimension"},
          {"anisotropy"},
          {"gradient_error"}};
}

}  // namespace ochre
