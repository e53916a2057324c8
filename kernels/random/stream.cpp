#include "kernels/random/stream.hpp"

#include <Random123/philox.h>

namespace ochre {
namespace {

std::uint64_t fnv1a(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace

Stream make_stream(std::uint64_t seed, std::uint64_t replicate, std::string_view name,
                   std::uint64_t index) {
  return {r123::Philox4x64{}({{replicate, index, 0, 0}}, {{seed, fnv1a(name)}})[0]};
}

}  // namespace ochre
