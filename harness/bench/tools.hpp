// Running git, CMake and benchmark programs, in a temporary folder that goes when we do.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "harness/store/file.hpp"

namespace ochre::bench {

struct ToolFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Its standard output. Throws ToolFailure, with `what` and the start of its errors, if it fails.
std::string output_of(const std::string& what, const std::vector<std::string>& command,
                      std::string_view input = "");

/// Those that are not empty.
std::vector<std::string> lines_of(const std::string& text);

/// While one lives, Ctrl-C and `kill` make the next tool throw, in place of ending the process with
/// the folder left behind.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
  void (*on_interrupt_)(int);
  void (*on_terminate_)(int);
};

}  // namespace ochre::bench
