#include "harness/run/process.hpp"

#include <array>
#include <csignal>
#include <fstream>
#include <sstream>
#include <system_error>

#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/store/file.hpp"

namespace ochre {
namespace {

/// A process group would be simpler, but would take them out of the terminal's control.
void end_with_descendants(pid_t process, int signal) {
  kill(process, SIGSTOP);  // So that it starts no more.
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    // It reads "ID (NAME) STATE PARENT ...".
    std::string line;
    if (!std::getline(std::ifstream(entry.path() / "stat"), line)) continue;
    char state = 0;
    pid_t parent = 0;
    std::istringstream(line.substr(line.rfind(')') + 1)) >> state >> parent;
    if (parent == process) end_with_descendants(std::stoi(line), SIGTERM);
  }
  kill(process, signal);
  kill(process, SIGCONT);
}

bool succeeds(pid_t child, const std::function<bool()>& should_stop) {
  // On a kernel without pidfd_open, each poll just lasts its whole time.
  pollfd ending{static_cast<int>(syscall(SYS_pidfd_open, child, 0)), POLLIN, 0};
  int status = 0;
  pid_t ended = 0;
  while ((ended = waitpid(child, &status, should_stop ? WNOHANG : 0)) == 0) {
    if (should_stop()) end_with_descendants(child, SIGKILL);
    poll(&ending, 1, 50);
  }
  if (ending.fd >= 0) close(ending.fd);
  return ended == child && status == 0;
}

}  // namespace

ProcessResult run_process(std::vector<std::string> command, std::string_view input,
                          const std::function<bool()>& should_stop) {
  // Files in memory, unlike pipes, cannot fill up and stall either side.
  const std::array streams{File::in_memory("input"), File::in_memory("output"),
                           File::in_memory("errors")};
  streams[STDIN_FILENO].write(0, std::as_bytes(std::span(input)));

  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor(), stream);
  pid_t child = 0;
  const int cause = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0)
    throw std::system_error(cause, std::generic_category(),
                            "cannot run " + command[0] + ", which must be installed");

  const bool succeeded = succeeds(child, should_stop);
  const auto contents = [&](int stream) {
    std::string text(streams[stream].size(), '\0');
    streams[stream].read(0, std::as_writable_bytes(std::span(text)));
    return text;
  };
  return {succeeded, contents(STDOUT_FILENO), contents(STDERR_FILENO)};
}

}  // namespace ochre
