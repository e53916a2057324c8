#include "harness/bench/tools.hpp"

#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include "harness/formats/text_table.hpp"
#include "harness/run/process.hpp"

namespace ochre::bench {
namespace {

volatile std::sig_atomic_t was_interrupted = 0;

void note_interruption(int /*signal*/) { was_interrupted = 1; }

}  // namespace

std::string output_of(const std::string& what, const std::vector<std::string>& command,
                      std::string_view input) {
  ProcessResult result = run_process(command, input);
  if (was_interrupted != 0) throw std::runtime_error("interrupted");
  if (result.succeeded) return std::move(result.out);
  result.err.erase(result.err.find_last_not_of('\n') + 1);
  throw ToolFailure(what + " failed" +
                    (result.err.empty() ? "" : ":\n" + shortened(result.err, 2000)));
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty()) lines.push_back(line);
  }
  return lines;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = absolute(std::filesystem::temp_directory_path()) / "ochre-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot create " + name);
  path_ = name;
  on_interrupt_ = std::signal(SIGINT, note_interruption);
  on_terminate_ = std::signal(SIGTERM, note_interruption);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
  std::signal(SIGINT, on_interrupt_);
  std::signal(SIGTERM, on_terminate_);
}

}  // namespace ochre::bench
