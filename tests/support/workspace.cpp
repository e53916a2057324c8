#include "tests/support/workspace.hpp"

#include <cstdlib>
#include <sstream>

#include "experiments/registry.hpp"
#include "harness/cli/cli.hpp"
#include "tests/support/toy.hpp"

namespace ochre {

namespace fs = std::filesystem;

Workspace::Workspace() : experiments(all_experiments()), previous_(fs::current_path()) {
  experiments.push_back(std::make_unique<Toy>());
  Toy::runs = 0;
  Toy::batches = 0;
  std::string pattern = fs::temp_directory_path() / "ochre-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  fs::current_path(folder_ = pattern);
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(folder_, ignored);
}

Outcome Workspace::ochre(const std::vector<std::string>& arguments) const {
  std::ostringstream out;
  std::ostringstream err;
  const int status = run_command_line(arguments, experiments, out, err);
  return {status, out.str(), err.str()};
}

Outcome Workspace::run(const std::string& config, std::vector<std::string> options) const {
  replace_file("study.toml", config);
  options.insert(options.begin(), {"run", "study.toml", "-o", "out.h5"});
  return ochre(options);
}

ResultFile Workspace::results(const std::string& config,
                              const std::vector<std::string>& options) const {
  const Outcome outcome = run(config, options);
  if (outcome.status != 0) throw std::runtime_error(outcome.out + outcome.err);
  return ResultFile("out.h5");
}

std::string contents(const Path& path) { return read_text(path, 1 << 30); }

std::string cells(const Table& table, const std::string& column) {
  std::string text;
  for (std::size_t row = 0; row < table.size(); ++row) {
    text += row > 0 ? " " : "";
    text += table[column].is_missing(row) ? "-" : to_text(table[column].at(row));
  }
  return text;
}

std::vector<double> values(const std::optional<Array>& array) {
  return std::visit([](const auto& all) { return std::vector<double>(all.begin(), all.end()); },
                    array.value().values);
}

}  // namespace ochre
