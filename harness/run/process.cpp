#include "harness/run/process.hpp"

#include <array>
#include <system_error>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/store/file.hpp"

namespace ochre {

ProcessResult run_process(std::vector<std::string> command, std::string_view input) {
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

  int status = 0;
  const bool succeeded = waitpid(child, &status, 0) == child && status == 0;
  const auto contents = [&](int stream) {
    std::string text(streams[stream].size(), '\0');
    streams[stream].read(0, std::as_writable_bytes(std::span(text)));
    return text;
  };
  return {succeeded, contents(STDOUT_FILENO), contents(STDERR_FILENO)};
}

}  // namespace ochre
