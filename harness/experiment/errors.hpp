// Faults in what the user gave. The command line turns them into exit status 2, and others into 1.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ochre {

struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The config layer adds the file and line where the parameter was set.
struct ParameterError : InputError {
  ParameterError(std::string name, const std::string& cause)
      : InputError(cause), parameter(std::move(name)) {}

  std::string parameter;
};

/// Ends a message about an unknown name: `did you mean "size"?`, or else a list of the known ones.
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

}  // namespace ochre
