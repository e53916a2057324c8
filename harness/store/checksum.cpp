#include "harness/store/checksum.hpp"

#include <algorithm>
#include <vector>

#include <xxhash.h>

namespace ochre {

Checksum::Checksum()
    : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(state_.get());
}

void Checksum::add(std::span<const std::byte> bytes) {
  XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
}

std::uint64_t Checksum::value() const { return XXH3_64bits_digest(state_.get()); }

std::uint64_t checksum(const File& file, std::uint64_t offset, std::uint64_t length) {
  Checksum sum;
  std::vector<std::byte> block(std::min<std::uint64_t>(length, 1 << 18));
  for (std::uint64_t done = 0; done < length; done += block.size()) {
    block.resize(std::min<std::uint64_t>(block.size(), length - done));
    file.read(offset + done, block);
    sum.add(block);
  }
  return sum.value();
}

}  // namespace ochre
