#include "harness/bench/tools.hpp"

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <system_error>

#include "harness/formats/text_table.hpp"
#include "harness/run/process.hpp"

namespace ochre::bench {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};

volatile std::sig_atomic_t interruption = 0;

void note_interruption(int signal) { interruption = signal; }

}  // namespace

std::string output_of(const std::string& what, const std::vector<std::string>& command,
                      std::string_view input, double most_seconds) {
  bool is_late = false;
  ProcessResult result = run_process(command, input, [&, start = std::chrono::steady_clock::now()] {
    is_late =
        std::chrono::steady_clock::now() - start > std::chrono::duration<double>(most_seconds);
    return is_late || interruption != 0;
  });
  if (interruption != 0) throw std::runtime_error("interrupted");
  if (result.succeeded) return std::move(result.out);
  if (is_late) throw ToolTimeout(what + " ran past --timeout");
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
  for (const int signal : ending_signals) {
    handlers_[signal] = std::signal(signal, note_interruption);
    if (handlers_[signal] == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
  for (const auto& [signal, handler] : handlers_) std::signal(signal, handler);
  if (interruption == 0) return;
  std::fflush(stdout);
  std::raise(interruption);
}

}  // namespace ochre::bench
