// A value that names a file, or a part of one: "shapes.ifs#coral".
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/experiment/value.hpp"

namespace ochre {

struct FileReference {
  std::string path;
  std::string extension;            ///< As it was offered, whatever the path's letter case.
  std::optional<std::string> part;  ///< What follows the `#`.
};

/// Nothing unless the value is a path with one of these extensions. Path and part may hold a `#`.
std::optional<FileReference> file_reference(const Value& value,
                                            const std::vector<std::string>& extensions);

}  // namespace ochre
