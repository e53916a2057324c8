// Writes result files. docs/results.md describes the layout.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "harness/store/file.hpp"
#include "harness/store/header.hpp"
#include "harness/store/table.hpp"

namespace ochre {

/// Fields share a dataset if they agree in both of these.
struct Form {
  Shape shape;
  Element element;

  bool operator<(const Form& other) const {
    return std::tie(shape, element) < std::tie(other.shape, other.element);
  }
};

/// Rows to store. Their arrays are asked for once, in order, and never all held in memory.
struct Sheet {
  Table table;  ///< Its first column numbers the rows, and names their dimension.
  std::vector<ArrayInfo> arrays;
  std::vector<std::map<Form, Rows>> rows_by_form;  ///< For each array, the rows that have it.
  std::function<std::vector<std::optional<Array>>(std::size_t row)> load_arrays;
  /// Whether the table tells which rows lack their arrays, as the status of a trial does.
  bool table_tells_gaps = false;
};

/// `path` ends up as the whole new file, or as it was.
void write_results(const Path& path, const Header& header, const Sheet& trials,
                   const std::optional<Sheet>& summary);

}  // namespace ochre
