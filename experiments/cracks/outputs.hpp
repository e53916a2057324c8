// What the cracks experiment reports, and draws.
#pragma once

#include "analysis/cracks/measures.hpp"
#include "harness/experiment/trial.hpp"

namespace ochre {

/// The shares of some values in equal bins, and the middles of the bins.
struct Histogram {
  Series middles;
  Series shares;
  double first_middle;
  double width;
  int bins;

  void set(Results& results, std::span<const double> values) const {
    std::vector<double> places(values.empty() ? 0 : bins);
    for (int i = 0; i < std::ssize(places); ++i) places[i] = first_middle + i * width;
    results.set(middles, places);
    results.set(shares, analysis::shares_in_bins(values, first_middle - width / 2, width, bins));
  }
};

struct CrackOutputs {
  Outputs& out;

  Scalar<std::size_t> cells{out, {"cells", "how many there are, at the finest scale"}};
  Scalar<double> mean_sides{out, {"mean_sides", "of a cell; 6 if cracks meet in threes"}};
  Scalar<double> sides_variance{out, {"sides_variance", "1.78 for uniform seeds and no noise"}};
  Scalar<double> hexagon_share{out,
                               {"hexagon_share", "cells with six sides; 0.295 for those seeds"}};
  Scalar<double> area_variance{out, {"area_variance", "of area over mean area; 0.280 for them"}};
  Scalar<double> crack_length{out, {"crack_length", "of all the cracks", "pixels"}};
  Scalar<double> relative_length{
      out, {"relative_length", "crack_length over the root of cells times pixels; 2 for them"}};
  Scalar<double> tortuosity{out, {"tortuosity", "length over the distance between junctions"}};
  Scalar<double> angle_deviation{
      out, {"angle_deviation", "of junctions' angles from 120; 29.4 for them", "degrees"}};
  Scalar<double> guide_followed{
      out, {"guide_followed", "the share of the guide's crests that have a crack near"}};
  Scalar<double> guide_chance{out, {"guide_chance", "the share of all pixels that have one"}};

  Histogram areas{{out, {"area", "over the mean area", "", {"area_bin"}}},
                  {out, {"area_share", "the share of cells in each bin", "", {"area_bin"}}},
                  0.1,
                  0.2,
                  25};
  Histogram sides{{out, {"sides", "a number of sides", "", {"sides_bin"}}},
                  {out, {"sides_share", "the share of cells that have it", "", {"sides_bin"}}},
                  1,
                  1,
                  16};
  Histogram angles{{out, {"angle", "between cracks at a junction", "degrees", {"angle_bin"}}},
                   {out, {"angle_share", "the share of angles in each bin", "", {"angle_bin"}}},
                   10,
                   10,
                   27};

  HeightField height{out, {"height", "0 in the cracks, and 1 or more on the plates"}};
  Field<std::uint64_t> labels{out,
                              {.name = "labels",
                               .meaning = "the number of each pixel's cell, from 0",
                               .style = {analysis::Tone::labels}}};
  Field<double> seeds{
      out,
      {.name = "seeds",
       .meaning = "a row for each cell: x and y, in pixels from the top left corner",
       .style = {analysis::Tone::linear}}};
  Field<float> noise_height{out,
                            {.name = "noise_height",
                             .meaning = "the noise, as it tiles",
                             .style = {analysis::Tone::relief}}};
  Field<float> guide_height{out,
                            {.name = "guide_height",
                             .meaning = "the guide after its steps, from 0 to 1",
                             .style = {analysis::Tone::linear}}};

  void set(Results& results, const analysis::NetworkMeasures& found, Size size) const {
    const auto count = static_cast<double>(found.areas.size());
    const analysis::Spread of_sides = analysis::spread_of(found.sides);
    results.set(mean_sides, of_sides.mean);
    results.set(sides_variance, of_sides.variance);
    results.set(hexagon_share, static_cast<double>(std::ranges::count(found.sides, 6)) / count);
    results.set(area_variance, analysis::spread_of(found.areas).variance);
    results.set(crack_length, found.length);
    results.set(relative_length,
                found.length / std::sqrt(count * static_cast<double>(size.pixels())));
    results.set(tortuosity, found.tortuosity);
    results.set(angle_deviation, std::sqrt(analysis::spread_of(found.angles).variance));
    areas.set(results, found.areas);
    sides.set(results, found.sides);
    angles.set(results, found.angles);
  }

  void keep_cells(const Trial& trial, Results& results, const cracks::Level& level) const {
    if (trial.keeps(labels)) results.set(labels, level.labels.as<std::uint64_t>());
    if (!trial.keeps(seeds)) return;
    Raster<double> table({2, static_cast<int>(level.seeds.points.size())});
    for (int row = 0; row < table.size.rows; ++row) {
      table(row, 0) = level.seeds.points[row].x;
      table(row, 1) = level.seeds.points[row].y;
    }
    results.set(seeds, std::move(table));
  }

  void keep_sources(const Trial& trial, Results& results, const cracks::Fracture& fracture) const {
    const auto keep = [&](const Field<float>& field,
                          const std::optional<cracks::Influence>& source) {
      if (trial.keeps(field))
        results.set(field, source ? source->heights : cracks::Surface(fracture.scatter.size));
    };
    keep(noise_height, fracture.noise);
    keep(guide_height, fracture.guide);
  }

  double kept_bytes_a_pixel(const Trial& trial) const {
    return 8 * trial.keeps(labels) +
           4 * (trial.keeps(height) + trial.keeps(noise_height) + trial.keeps(guide_height));
  }
};

inline std::vector<FigureInfo> crack_figures() {
  const auto histogram = [](const std::string& of, const char* name, const char* label) {
    return FigureInfo{.y = of + "_share",
                      .x = of,
                      .name = name,
                      .x_label = label,
                      .y_label = "share",
                      .is_mean = true};
  };
  return {histogram("area", "areas", "area / mean area"),
          histogram("sides", "sides", "sides"),
          histogram("angle", "angles", "angle at a junction (degrees)"),
          {"tortuosity"},
          {"area_variance"},
          {"guide_followed"},
          {"kernel_seconds"}};
}

}  // namespace ochre
