#include "experiments/registry.hpp"
#include "harness/cli/cli.hpp"

int main(int argc, char** argv) { return ochre::run_program(argc, argv, ochre::all_experiments()); }
