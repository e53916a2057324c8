#include "harness/cli/exporters.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

#include <fcntl.h>
#include <fmt/format.h>

#include "harness/answers/figures.hpp"
#include "harness/answers/sheet.hpp"
#include "harness/cli/choosing.hpp"
#include "harness/formats/csv.hpp"
#include "harness/formats/figure_files.hpp"
#include "harness/formats/npy.hpp"
#include "harness/formats/png.hpp"
#include "harness/run/stored_plan.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {
namespace {

Rows rows_to_export(const Invocation& call, const ResultFile& file) {
  Rows rows = chosen_rows(call, file, SortUnit::trial);
  if (const auto trial = call.get("trial", whole_number(0, 1'000'000'000))) {
    const Column& numbers = file.trials()["trial"];
    std::erase_if(rows, [&](std::size_t row) { return numbers.code(row) != *trial; });
    if (rows.empty()) {
      throw InputError(fmt::format("there is no trial {}{}; this file's run from {} to {}", *trial,
                                   call.has("where") ? " that meets --where" : "", numbers.code(0),
                                   numbers.code(numbers.size() - 1)));
    }
  }
  return rows;
}

/// The one named, or else the file's first field.
const ArrayInfo& chosen_array(const Invocation& call, const ResultFile& file) {
  if (file.failures() == file.trials().size()) {
    throw InputError("there are no arrays, because every trial failed: " +
                     file.trials()["message"].text(0));
  }
  const std::optional<std::string> name = call.text("array");
  for (const ArrayInfo& array : file.arrays()) {
    if (name ? array.name == *name : array.is_large) return array;
  }
  throw InputError(
      fmt::format("{} holds no {}; its arrays are: {}. A field is stored only if the config's keep "
                  "names it, as with `ochre run CONFIG --set keep=hits`",
                  file.path().string(), name ? "array " + *name : "field",
                  fmt::join(names_of(file.arrays()), ", ")));
}

Array array_at(const ResultFile& file, const ArrayInfo& info, std::size_t row) {
  std::optional<Array> array = file.array(info.name, row);
  if (!array) {
    throw InputError(fmt::format("trial {} has no {}, because it failed: {}",
                                 file.trials()["trial"].code(row), info.name,
                                 file.trials()["message"].text(row)));
  }
  return std::move(*array);
}

Array only_array(const ResultFile& file, const ArrayInfo& info, const Rows& rows) {
  if (rows.size() != 1)
    throw InputError(
        fmt::format("{} trials have {}; choose one with --trial", rows.size(), info.name));
  return array_at(file, info, rows[0]);
}

std::string csv(const Invocation& call, const ResultFile& file, const Rows& rows) {
  if (call.has("summary")) {
    if (file.summary().size() == 0) throw InputError(file.path().string() + " has no summary");
    return table_csv(file.summary(), file.summary().all_rows());
  }
  if (!call.has("array")) return table_csv(file.trials(), rows);
  const ArrayInfo& info = chosen_array(call, file);
  if (info.is_large) return array_csv(only_array(file, info, rows));
  std::string text = fmt::format("trial,index,{}\n", csv_cell(info.name));
  for (const std::size_t row : rows) {
    if (!file.is_ok(row)) continue;
    std::visit(
        [&](const auto& values) {
          for (std::size_t i = 0; i < values.size(); ++i)
            text += fmt::format("{},{},{}\n", file.trials()["trial"].code(row), i, values[i]);
        },
        array_at(file, info, row).values);
  }
  return text;
}

/// One trial's array, or several stacked along a new first axis. Series are padded with NaN.
void write_npy(const ResultFile& file, const ArrayInfo& info, const Rows& rows, const Path& path) {
  const File output(path, O_WRONLY | O_CREAT | O_EXCL);
  std::size_t longest = 0;
  for (const std::size_t row : info.is_large ? Rows{} : rows)
    longest = std::max(longest, array_at(file, info, row).shape[0]);
  Shape each;
  for (const std::size_t row : rows) {
    Array array = array_at(file, info, row);
    if (auto* series = std::get_if<Buffer<double>>(&array.values);
        series != nullptr && !info.is_large) {
      series->resize(longest, NAN);
      array.shape = {longest};
    }
    if (row == rows.front()) {
      Shape whole = each = array.shape;
      if (rows.size() > 1) whole.insert(whole.begin(), rows.size());
      const std::string header = npy_header(array.element(), whole);
      output.write(0, std::as_bytes(std::span(header)));
    }
    if (array.shape != each)
      throw InputError(fmt::format(
          "the shape of {} differs between trials; choose one with --trial", info.name));
    output.write(output.size(), array.bytes());
  }
}

void write_text(const Invocation& call, const Path& output, const std::string& text) {
  if (output != "-") return replace_file(output, text);
  call.out << text;
}

analysis::Tone chosen_tone(const Invocation& call) {
  const std::string tone = call.get("tone", one_of({"log", "x16", "linear"})).value_or("log");
  using enum analysis::Tone;
  return tone == "log" ? log : tone == "x16" ? x16 : linear;
}

std::string picture(const Invocation& call, const ResultFile& file, const Rows& rows) {
  const ArrayInfo& info = chosen_array(call, file);
  if (!info.is_large)
    throw InputError(fmt::format("{} is not a field, so it makes no picture", info.name));
  return field_png(only_array(file, info, rows), chosen_tone(call));
}

analysis::Figure chosen_figure(const Invocation& call, const ResultFile& file) {
  const Column& metric = metric_named(file.trials(), call.text("metric"));
  const std::vector<analysis::Figure> figures =
      figures_of(file, chosen_rows(call, file, SortUnit::setting), metric, call.experiments);
  if (figures.empty())
    throw InputError(file.path().string() +
                     " has no figures: these trials have no results that vary");
  const std::string name = call.text("figure").value_or(figures.front().name);
  for (const analysis::Figure& figure : figures) {
    if (figure.name == name) return figure;
  }
  throw InputError(fmt::format("there is no figure {}; choose from {}", name,
                               fmt::join(names_of(figures), ", ")));
}

analysis::FigureFormat drawn_as(const std::string& format) {
  using enum analysis::FigureFormat;
  return format == ".svg" ? svg : format == ".pdf" ? pdf : png;
}

/// One trial of each setting, in a format of the experiment's own.
std::string described(const Invocation& call, const ResultFile& file, const std::string& format) {
  const Plan plan = stored_plan(file, call.experiments);
  if (std::ranges::count(plan.experiment().export_formats(), format) == 0) {
    throw InputError(
        fmt::format("{} has nothing to export as {}", plan.experiment().about.name, format));
  }
  std::vector<NamedTrial> trials;
  const Columns varying = varying_parameters(file.trials(), file.trials().all_rows());
  Rows rows = rows_to_export(call, file);
  if (const auto failed = file.drop_failed(rows); failed > 0) {
    if (rows.empty())
      throw InputError("there is nothing to export, because these trials all failed");
    call.err << fmt::format("ochre: note: {} failed trials are left out\n", failed);
  }
  for (const Rows& setting : group_by(rows, varying)) {
    const std::size_t number = trial_number(file, setting[0], plan);
    const std::string label = setting_text(varying, setting[0]);
    trials.push_back({label.empty() ? file.path().stem().string() : label, plan.trial(number)});
  }
  return plan.experiment().exported(format, trials);
}

}  // namespace

void export_table(const Invocation& call, const ResultFile& file, const Path& output) {
  write_text(call, output, csv(call, file, rows_to_export(call, file)));
}

void export_npy(const Invocation& call, const ResultFile& file, const Path& output) {
  replace_file(output, [&](const Path& path) {
    write_npy(file, chosen_array(call, file), rows_to_export(call, file), path);
  });
}

void export_picture(const Invocation& call, const ResultFile& file, const Path& output) {
  replace_file(output, picture(call, file, rows_to_export(call, file)));
}

void export_figure(const Invocation& call, const ResultFile& file, const Path& output) {
  const analysis::Figure figure = chosen_figure(call, file);
  if (output == "-" || format_of(output) == ".csv")
    return write_text(call, output, figure_csv(figure));
  replace_file(output, draw(figure, drawn_as(format_of(output))));
  replace_file(Path(output).replace_extension(".data.csv"), figure_csv(figure));
}

void export_sheet(const Invocation& call, const ResultFile& file, const Path& output) {
  const auto most = call.get("sheet", whole_number(1, 1000)).value();
  const auto tiles = sheet_tiles(file, chosen_rows(call, file, SortUnit::setting), most,
                                 call.text("array"), chosen_tone(call), call.experiments);
  replace_file(output, draw(tiles, drawn_as(format_of(output))));
}

void export_description(const Invocation& call, const ResultFile& file, const Path& output) {
  replace_file(output, described(call, file, format_of(output)));
}

}  // namespace ochre
