#include "harness/store/seal.hpp"

#include <algorithm>
#include <array>

#include <fcntl.h>

#include "harness/store/checksum.hpp"

namespace ochre {
namespace {

struct Trailer {
  std::array<char, 8> signature{'o', 'c', 'h', 'r', 'e', 's', 'u', 'm'};
  std::uint64_t length = 0;
  std::uint64_t checksum = 0;
};

}  // namespace

void seal(const Path& path, std::uint64_t length) {
  const File file(path, O_RDWR);
  Trailer trailer;
  trailer.length = std::min(length, file.size());
  trailer.checksum = checksum(file, 0, trailer.length);
  file.write(file.size(), std::as_bytes(std::span(&trailer, 1)));
}

bool seal_is_broken(const Path& path) {
  const File file(path, O_RDONLY);
  Trailer trailer;
  if (file.size() < sizeof trailer) return false;
  file.read(file.size() - sizeof trailer, std::as_writable_bytes(std::span(&trailer, 1)));
  return trailer.signature == Trailer{}.signature &&
         (trailer.length > file.size() || checksum(file, 0, trailer.length) != trailer.checksum);
}

}  // namespace ochre
