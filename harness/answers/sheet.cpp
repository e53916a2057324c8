#include "harness/answers/sheet.hpp"

#include <algorithm>

#include "harness/answers/sweep.hpp"
#include "harness/formats/png.hpp"
#include "harness/formats/text_table.hpp"
#include "harness/run/budget.hpp"
#include "harness/run/runner.hpp"
#include "harness/run/stored_plan.hpp"

namespace ochre {
namespace {

constexpr std::size_t longest_label = 30;

Raster<std::uint8_t> greys_of(const Array& field, analysis::Tone tone) {
  const Array small = thumbnail(field, analysis::tile_side);
  Raster<std::uint8_t> greys({static_cast<int>(small.shape[1]), static_cast<int>(small.shape[0])});
  greys.values = analysis::tone_map(std::get<Buffer<double>>(small.values), tone);
  return greys;
}

std::string label_of(const Columns& varying, std::size_t row) {
  std::string label = setting_text(varying, row);
  if (label.size() <= longest_label) return label;
  label.clear();
  for (const Column* column : varying) {
    if (!column->is_missing(row)) label += (label.empty() ? "" : ", ") + cell_text(*column, row);
  }
  return shortened_path(label, longest_label);
}

}  // namespace

std::vector<analysis::Tile> sheet_tiles(const ResultFile& file, Rows rows, std::size_t most,
                                        const std::optional<std::string>& field,
                                        analysis::Tone tone, const Experiments& experiments) {
  const std::vector<ArrayInfo>& declared =
      find_experiment(experiments, file.header()["experiment"]).schema.outputs.arrays;
  const auto info = std::ranges::find_if(declared, [&](const ArrayInfo& array) {
    return array.is_large && array.name == field.value_or(array.name);
  });
  if (info == declared.end())
    throw InputError("this experiment has no field " + field.value_or("to draw"));
  file.drop_failed(rows);
  if (rows.empty()) throw InputError("there is nothing to draw, because these trials all failed");

  const Columns varying = varying_parameters(file.trials(), file.trials().all_rows());
  std::vector<Rows> settings = group_by(rows, varying);
  settings.resize(std::min(settings.size(), most));
  std::vector<analysis::Tile> tiles;
  Rows lacking;
  for (const Rows& setting : settings) {
    const std::optional<Array> stored = file.array(info->name, setting[0]);
    tiles.push_back({label_of(varying, setting[0]),
                     stored ? greys_of(*stored, tone) : Raster<std::uint8_t>({})});
    if (!stored) lacking.push_back(setting[0]);
  }
  if (lacking.empty()) return tiles;

  const Plan plan = stored_plan(file, experiments, {"keep=" + info->name});
  std::vector<std::size_t> numbers;
  for (const std::size_t row : lacking) numbers.push_back(trial_number(file, row, plan));
  run_trials(
      plan, numbers, estimate_budget(plan, available_threads(), usable_memory()).workers,
      [&](std::size_t number, const Record& record) {
        if (!record.ok)
          throw InputError(info->name + " cannot be computed for these trials: " + record.message);
        tiles[std::ranges::find(numbers, number) - numbers.begin()].greys =
            greys_of(record.results.arrays[info - declared.begin()].value(), tone);
      });
  return tiles;
}

}  // namespace ochre
