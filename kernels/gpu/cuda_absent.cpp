// Takes the place of cuda.cu in a build without nvcc.

#include "kernels/gpu/card.hpp"

namespace ochre::gpu {

std::unique_ptr<Card> open_cuda() {
  throw std::runtime_error(
      "this ochre was built without CUDA; put nvcc on the PATH, and configure a new build");
}

}  // namespace ochre::gpu
