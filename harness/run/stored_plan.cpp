#include "harness/run/stored_plan.hpp"

#include <fmt/core.h>

namespace ochre {

Plan stored_plan(const ResultFile& file, const Experiments& experiments) {
  const Header& header = file.header();
  const Experiment::About& about = find_experiment(experiments, header["experiment"]).about;
  if (header["experiment_version"] != Value(about.version)) {
    throw InputError(fmt::format(
        "{} comes from version {} of {}, and this ochre has version {}; use the build of commit {}",
        file.path().string(), header.text("experiment_version"), about.name, about.version,
        header.text("commit")));
  }
  return Plan(
      read_config(parse_document(header.text("config"), "the config in " + file.path().string()),
                  {}, experiments));
}

}  // namespace ochre
