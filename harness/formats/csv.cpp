#include "harness/formats/csv.hpp"

#include <fmt/format.h>

namespace ochre {

std::string csv_cell(const Value& value) {
  std::string text = to_text(value);
  if (!value.is<std::string>() || text.empty()) return text;
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string::npos &&
      std::string_view("=+-@").find(text[first]) != std::string_view::npos) {
    text.insert(0, 1, '\'');
  }
  // Semicolons and tabs too, which some spreadsheets split at.
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) return text;
  std::string quoted(1, '"');
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string table_csv(const Table& table, const Rows& rows) {
  std::string text;
  const auto add_line = [&](const auto& cell_of) {
    for (const Column& column : table.columns) {
      // A hash means nothing to a reader, and spreadsheets round it.
      if (column.info.name == "identity") continue;
      text += csv_cell(cell_of(column));
      text += ',';
    }
    text.back() = '\n';
  };
  add_line([](const Column& column) { return Value(column.info.name); });
  for (const std::size_t row : rows) add_line([&](const Column& column) { return column.at(row); });
  return text;
}

void write_array_csv(const Array& array, const Append& append) {
  constexpr std::size_t piece_bytes = 1 << 20;
  const std::size_t width = array.shape.back();
  fmt::memory_buffer piece;
  std::visit(
      [&](const auto& values) {
        for (std::size_t i = 0; i < values.size(); ++i) {
          fmt::format_to(fmt::appender(piece), "{}", values[i]);
          piece.push_back((i + 1) % width == 0 ? '\n' : ',');
          if (piece.size() < piece_bytes && i + 1 < values.size()) continue;
          append({piece.data(), piece.size()});
          piece.clear();
        }
      },
      array.values);
}

}  // namespace ochre
