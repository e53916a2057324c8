// A finished trial, as it travels from the runner through the journal to the result file.
#pragma once

#include <cstdint>
#include <string>

#include "harness/experiment/trial.hpp"

namespace ochre {

struct Record {
  std::uint64_t identity = 0;
  std::string build;  ///< The id of the build that computed it.
  bool ok = false;
  std::string message;  ///< Why it failed.
  double seconds = 0;
  double kernel_seconds = 0;
  Results results;  ///< A failed trial has none.
};

}  // namespace ochre
