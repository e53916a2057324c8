// Runs another program, with no shell in between.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ochre {

struct ProcessResult {
  bool succeeded;
  std::string out;
  std::string err;
};

/// `command[0]` is found on the PATH. Throws std::system_error if it cannot be started.
ProcessResult run_process(std::vector<std::string> command, std::string_view input);

}  // namespace ochre
