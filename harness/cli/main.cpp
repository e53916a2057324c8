#include <csignal>
#include <iostream>

#include "experiments/registry.hpp"
#include "harness/cli/cli.hpp"

int main(int argc, char** argv) {
  // A file size limit then fails the write, which is reported, in place of killing the process.
  std::signal(SIGXFSZ, SIG_IGN);
  return ochre::run_command_line({argv + 1, argv + argc}, ochre::all_experiments(), std::cout,
                                 std::cerr);
}
