// The command line: the one place where errors become messages and an exit status.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "harness/experiment/experiment.hpp"

namespace ochre {

/// `arguments` does not include the program's name. Returns the exit status.
int run_command_line(const std::vector<std::string>& arguments, const Experiments& experiments,
                     std::ostream& out, std::ostream& err);

/// The whole of a `main`.
int run_program(int argc, char** argv, const Experiments& experiments);

}  // namespace ochre
