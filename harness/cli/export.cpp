// ochre export: a result file's table, arrays or figures, in formats that other programs read.

#include <algorithm>
#include <cmath>
#include <ostream>
#include <set>

#include <fcntl.h>
#include <fmt/format.h>

#include "harness/answers/figures.hpp"
#include "harness/cli/choosing.hpp"
#include "harness/formats/csv.hpp"
#include "harness/formats/figure_files.hpp"
#include "harness/formats/npy.hpp"
#include "harness/formats/png.hpp"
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
      const std::string header = npy_header(info.element, whole);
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

std::string picture(const Invocation& call, const ResultFile& file, const Rows& rows) {
  const ArrayInfo& info = chosen_array(call, file);
  if (!info.is_large)
    throw InputError(fmt::format("{} is not a field, so it makes no picture", info.name));
  const std::string tone = call.get("tone", one_of({"log", "x16", "linear"})).value_or("log");
  using enum analysis::Tone;
  return field_png(only_array(file, info, rows), tone == "log"   ? log
                                                 : tone == "x16" ? x16
                                                                 : linear);
}

analysis::Figure chosen_figure(const Invocation& call, const ResultFile& file) {
  const Column& metric = metric_named(file.trials(), call.text("metric"));
  const std::vector<analysis::Figure> figures =
      figures_of(file, chosen_rows(call, file, SortUnit::setting), metric, call.experiments);
  if (figures.empty())
    throw InputError(file.path().string() + " has no figures: nothing varies in these trials");
  const std::string name = call.text("figure").value_or(figures.front().name);
  for (const analysis::Figure& figure : figures) {
    if (figure.name == name) return figure;
  }
  throw InputError(fmt::format("there is no figure {}; choose from {}", name,
                               fmt::join(names_of(figures), ", ")));
}

void export_figure(const Invocation& call, const ResultFile& file, const Path& output,
                   const std::string& format) {
  const analysis::Figure figure = chosen_figure(call, file);
  if (format == ".csv") return write_text(call, output, figure_csv(figure));
  using enum analysis::FigureFormat;
  replace_file(output, draw(figure, format == ".svg" ? svg : format == ".pdf" ? pdf : png));
  replace_file(Path(output).replace_extension(".data.csv"), figure_csv(figure));
}

/// Refuses an option that the kind of export asked for would ignore.
void check_options(const Invocation& call, const std::string& format, bool is_figure) {
  const auto only_if = [&](bool fits, const char* option, const char* use) {
    if (call.has(option) && !fits)
      throw InputError(fmt::format("--{} is only for {}", option, use));
  };
  only_if(format != ".npy", "figure", "SVG, PDF, PNG or CSV");
  only_if(is_figure, "metric", "a figure");
  only_if(!is_figure, "array", "CSV, NPY or PNG, without --figure");
  only_if(!is_figure, "trial", "tables and arrays; for a figure, use --where");
  only_if(!is_figure && format == ".png", "tone", "a PNG of a field");
  only_if(!is_figure && format == ".csv" && !call.has("array"), "summary", "a CSV table");
}

Exit export_results(const Invocation& call) {
  const Path output = call.required("output");
  const std::string format = output == "-" ? ".csv" : format_of(output);
  if (!std::set<std::string>{".csv", ".npy", ".png", ".svg", ".pdf"}.contains(format)) {
    throw InputError(fmt::format(
        "cannot tell a format from the name {}; end it in .csv, .npy, .png, .svg or .pdf",
        output.string()));
  }
  const bool is_figure = call.has("figure") || format == ".svg" || format == ".pdf";
  check_options(call, format, is_figure);

  const ResultFile file(call.operands[0]);
  protect_input(file.path(), output);
  if (is_figure) {
    export_figure(call, file, output, format);
  } else if (format == ".npy") {
    replace_file(output, [&](const Path& path) {
      write_npy(file, chosen_array(call, file), rows_to_export(call, file), path);
    });
  } else if (format == ".png") {
    replace_file(output, picture(call, file, rows_to_export(call, file)));
  } else {
    write_text(call, output, csv(call, file, rows_to_export(call, file)));
  }
  return Exit::success;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "FILE.h5",
      "Write the table, an array or a figure as CSV, NPY, PNG, SVG or PDF",
      options(
          {"where", "sort", "metric"},
          {{"output,o", "OUT",
            "the file to write, ending in .csv, .npy, .png, .svg or .pdf; - prints CSV"},
           {"array", "NAME",
            "an array in place of the table (for PNG and NPY, the first field by default)"},
           {"trial", "K", "only trial K, counted from 0"},
           {"tone", "TONE",
            "for a field's PNG: log (density; the default), x16 (16 grey levels a hit) or linear"},
           {"summary", "", "the results that combine trials, in place of the table"},
           {"figure", "NAME",
            "a figure of the report (for SVG and PDF, the first by default); its data goes to "
            "OUT.data.csv"}}),
      {"ochre export results/runs/fern-probabilities.h5 -o fern.csv",
       "ochre export results/runs/fern-picture.h5 --array hits --tone x16 -o fern.png",
       "ochre export results/runs/fern-probabilities.h5 --figure convergence -o convergence.pdf",
       "ochre export study.h5 --array hits --where 'size == 64' -o hits.npy"},
      export_results};
}

}  // namespace ochre
