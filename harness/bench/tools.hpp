// Running git, CMake and benchmark programs, in a temporary folder that goes when we do.
#pragma once

#include <cmath>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/store/file.hpp"

namespace ochre::bench {

struct ToolFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ToolTimeout : ToolFailure {
  using ToolFailure::ToolFailure;
};

/// Its standard output. Throws ToolFailure, with `what` and the start of its errors, if it fails.
std::string output_of(const std::string& what, const std::vector<std::string>& command,
                      std::string_view input = "", double most_seconds = HUGE_VAL);

/// Those that are not empty.
std::vector<std::string> lines_of(const std::string& text);

/// While one lives, Ctrl-C and `kill` stop the running tool and make it throw. The signal ends the
/// process only once the folder is gone.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
  std::map<int, void (*)(int)> handlers_;
};

}  // namespace ochre::bench
