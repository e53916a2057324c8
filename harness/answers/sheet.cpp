#include "harness/answers/sheet.hpp"

#include <algorithm>

#include "harness/answers/sweep.hpp"
#include "harness/answers/thumbnails.hpp"
#include "harness/formats/text_table.hpp"

namespace ochre {
namespace {

constexpr std::size_t longest_label = 30;

std::string label_of(const Columns& varying, std::size_t row) {
  std::string label = setting_text(varying, row);
  if (label.size() <= longest_label) return label;
  label.clear();
  for (const Column* column : varying) {
    if (column->is_missing(row)) continue;
    const bool is_numbered = !column->is_numeric() && needs_number(column->text(row));
    label += label.empty() ? "" : ", ";
    label += is_numbered ? column->info.name + " #" + std::to_string(column->code(row) + 1)
                         : cell_text(*column, row);
  }
  return shortened_path(label, longest_label);
}

}  // namespace

std::vector<analysis::Tile> sheet_tiles(const ResultFile& file, Rows rows, std::size_t most,
                                        const std::optional<std::string>& field,
                                        const Styling& styling, const Experiments& experiments) {
  const std::vector<ArrayInfo>& declared =
      find_experiment(experiments, file.header()["experiment"]).schema.outputs.arrays;
  const auto info = std::ranges::find_if(declared, [&](const ArrayInfo& array) {
    return array.is_field() && array.name == field.value_or(array.name);
  });
  if (info == declared.end())
    throw InputError("this experiment has no field " + field.value_or("to draw"));
  file.drop_failed(rows);
  if (rows.empty()) throw InputError("there is nothing to draw, because these trials all failed");

  const Columns varying = varying_parameters(file.trials(), file.trials().all_rows());
  std::vector<Rows> settings = group_by(rows, varying);
  settings.resize(std::min(settings.size(), most));
  const Rows shown = first_rows(settings);
  const analysis::Style style = styling.of_thumbnail(*info);
  std::vector<Picture> pictures =
      thumbnails(file, shown, info->name, style, analysis::tile_side, experiments);
  std::vector<analysis::Tile> tiles;
  tiles.reserve(shown.size());
  for (std::size_t i = 0; i < shown.size(); ++i)
    tiles.push_back(
        {label_of(varying, shown[i]), std::move(pictures[i].image), draws_shape(style.tone)});
  return tiles;
}

}  // namespace ochre
