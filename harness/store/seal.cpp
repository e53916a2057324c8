#include "harness/store/seal.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/store/checksum.hpp"

namespace ochre {
namespace {

struct Trailer {
  std::array<char, 8> signature{'o', 'c', 'h', 'r', 'e', 's', 'u', 'm'};
  std::uint64_t length = 0;
  std::uint64_t checksum = 0;
};

enum class Seal : std::uint8_t { intact, broken, absent };

Seal seal_of(const Path& path) {
  const File file(path, O_RDONLY);
  Trailer trailer;
  if (file.size() < sizeof trailer) return Seal::absent;
  file.read(file.size() - sizeof trailer, std::as_writable_bytes(std::span(&trailer, 1)));
  if (trailer.signature != Trailer{}.signature) return Seal::absent;
  return trailer.length <= file.size() && checksum(file, 0, trailer.length) == trailer.checksum
             ? Seal::intact
             : Seal::broken;
}

}  // namespace

void seal(const Path& path, std::uint64_t length) {
  const File file(path, O_RDWR);
  Trailer trailer;
  trailer.length = std::min(length, file.size());
  trailer.checksum = checksum(file, 0, trailer.length);
  file.write(file.size(), std::as_bytes(std::span(&trailer, 1)));
}

bool survives(const std::function<void()>& read, unsigned seconds) {
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) {
    // A crash here is an answer, and should leave no message or core file.
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE})
      std::signal(signal, [](int /*signal*/) { _exit(1); });
    close(STDERR_FILENO);
    alarm(seconds);
    try {
      read();
    } catch (const std::runtime_error&) {
      _exit(0);  // A clean refusal, which the parent will give for itself.
    } catch (...) {
      _exit(1);
    }
    _exit(0);
  }
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

std::optional<std::string> fault_in(const Path& path, const std::function<void()>& read) {
  const Seal seal = seal_of(path);
  if (seal == Seal::broken) return "it does not match its checksum";
  const auto patience = static_cast<unsigned>(5 + (file_size(path) >> 22));
  if (seal == Seal::absent && !survives(read, patience)) return "the HDF5 library cannot read it";
  return std::nullopt;
}

}  // namespace ochre
