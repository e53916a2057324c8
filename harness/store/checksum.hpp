// XXH3 checksums of data that comes in parts.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "harness/store/file.hpp"

struct XXH3_state_s;

namespace ochre {

class Checksum {
 public:
  Checksum();
  void add(std::span<const std::byte> bytes);
  std::uint64_t value() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

/// Of `length` bytes of a file.
std::uint64_t checksum(const File& file, std::uint64_t offset, std::uint64_t length);

}  // namespace ochre
