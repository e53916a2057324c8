// ochre export: a result file's table or arrays, in formats that other programs read.

#include <algorithm>
#include <ostream>

#include <fcntl.h>
#include <fmt/format.h>

#include "harness/cli/command.hpp"
#include "harness/formats/csv.hpp"
#include "harness/formats/npy.hpp"
#include "harness/formats/png.hpp"
#include "harness/store/result_file.hpp"

namespace ochre {
namespace {

Rows chosen_rows(const Invocation& call, const ResultFile& file) {
  Rows rows = file.trials().all_rows();
  if (const auto trial = call.get("trial", whole_number(0, 1'000'000'000))) {
    const Column& numbers = file.trials()["trial"];
    std::erase_if(rows, [&](std::size_t row) { return numbers.code(row) != *trial; });
    if (rows.empty()) {
      throw InputError(fmt::format("there is no trial {}; this file's run from {} to {}", *trial,
                                   numbers.code(0), numbers.code(numbers.size() - 1)));
    }
  }
  return rows;
}

/// The one named, or else the file's first field.
const ArrayInfo& chosen_array(const Invocation& call, const ResultFile& file) {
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

/// One trial's array, or several stacked along a new first axis.
void write_npy(const ResultFile& file, const ArrayInfo& info, const Rows& rows, const Path& path) {
  const File output(path, O_WRONLY | O_CREAT | O_EXCL);
  Shape each;
  for (const std::size_t row : rows) {
    const Array array = array_at(file, info, row);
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

std::string png(const Invocation& call, const ResultFile& file, const Rows& rows) {
  const ArrayInfo& info = chosen_array(call, file);
  if (!info.is_large)
    throw InputError(fmt::format("{} is not a field, so it makes no picture", info.name));
  const std::string tone = call.get("tone", one_of({"log", "x16", "linear"})).value_or("log");
  using enum analysis::Tone;
  return field_png(only_array(file, info, rows), tone == "log"   ? log
                                                 : tone == "x16" ? x16
                                                                 : linear);
}

Exit export_results(const Invocation& call) {
  const Path output = call.required("output");
  std::string format = output == "-" ? ".csv" : output.extension().string();
  std::transform(format.begin(), format.end(), format.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  if (format != ".csv" && format != ".npy" && format != ".png") {
    throw InputError(fmt::format(
        "cannot tell a format from the name {}; end it in .csv, .npy or .png", output.string()));
  }
  if (call.has("tone") && format != ".png") throw InputError("--tone is only for PNG");
  if (call.has("summary") && format != ".csv") throw InputError("--summary is only for CSV");

  const ResultFile file(call.operands[0]);
  if (std::error_code absent; equivalent(output, file.path(), absent))
    throw InputError("the output would replace the result file");
  const Rows rows = chosen_rows(call, file);
  if (output == "-") {
    call.out << csv(call, file, rows);
  } else if (format == ".npy") {
    replace_file(output,
                 [&](const Path& path) { write_npy(file, chosen_array(call, file), rows, path); });
  } else {
    replace_file(output, format == ".csv" ? csv(call, file, rows) : png(call, file, rows));
  }
  return Exit::success;
}

}  // namespace

Command export_command() {
  return {"export",
          "FILE.h5",
          "Write the table as CSV, or an array as PNG, NPY or CSV",
          {{"output,o", "OUT", "the file to write, ending in .csv, .npy or .png; - prints CSV"},
           {"array", "NAME",
            "an array in place of the table (for PNG and NPY, the first field by default)"},
           {"trial", "K", "only trial K, counted from 0"},
           {"tone", "TONE",
            "for PNG: log (density; the default), x16 (16 grey levels a hit) or linear"},
           {"summary", "", "the results that combine trials, in place of the table"}},
          {"ochre export results/runs/fern-probabilities.h5 -o fern.csv",
           "ochre export results/runs/fern-picture.h5 --array hits --tone x16 -o fern.png",
           "ochre export study.h5 --array hits --trial 3 -o hits.npy"},
          export_results};
}

}  // namespace ochre
