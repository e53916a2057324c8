// Writes result files. docs/results.md describes the layout.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "harness/store/file.hpp"
#include "harness/store/header.hpp"
#include "harness/store/table.hpp"

namespace ochre {

/// Rows to store. Their arrays are asked for once, in order, and never all held in memory.
struct Sheet {
  Table table;  ///< Its first column numbers the rows, and names their dimension.
  std::vector<ArrayInfo> arrays;
  std::vector<std::map<Shape, Rows>> rows_by_shape;  ///< For each array, the rows that have it.
  std::function<std::vector<std::optional<Array>>(std::size_t row)> load_arrays;
};

/// `path` ends up as the whole new file, or as it was.
void write_results(const Path& path, const Header& header, const Sheet& trials,
                   const std::optional<Sheet>& summary);

}  // namespace ochre
