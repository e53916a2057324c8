// Runs another program, with no shell in between.
#pragma once

#include <functional>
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
/// `should_stop` is asked many times a second, and if it agrees the program and its descendants
/// end.
ProcessResult run_process(std::vector<std::string> command, std::string_view input,
                          const std::function<bool()>& should_stop = {});

}  // namespace ochre
