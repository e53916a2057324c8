#include "kernels/random/normals.hpp"

#include "kernels/vectorized.hpp"

namespace ochre {

void fill_normals(Stream stream, std::span<float> normals) {
  const std::size_t pairs = normals.size() / 2;
  vectorized([=] {
    for (std::size_t i = 0; i < pairs; ++i) {
      const NoisePair pair = normal_pair(stream.draw(i));
      normals[2 * i] = pair.first;
      normals[2 * i + 1] = pair.second;
    }
  });
  if (normals.size() % 2 == 1) normals.back() = normal_pair(stream.draw(pairs)).first;
}

}  // namespace ochre
