// A card, through CUDA's runtime.

#include <utility>

#include <cuda_runtime.h>

#include "kernels/gpu/card.hpp"
#include "kernels/gpu/play.hpp"

namespace ochre::gpu {
namespace {

struct CudaBlock {
  __device__ Word threads() const { return blockDim.x; }
  template <class Work>
  __device__ void each_thread(const Work& work) const {
    work(threadIdx.x);
    __syncthreads();
  }
  template <class T>
  __device__ static T add(T* to, T amount) {
    return atomicAdd(to, amount);
  }
  __device__ static void raise(Total* to, Total least) { atomicMax(to, least); }
};

__global__ void __launch_bounds__(Card::most_threads) play_blocks(const Assignment* assignments) {
  extern __shared__ Word shared[];
  play(CudaBlock{}, assignments[blockIdx.x], shared);
}

void check(cudaError_t status, const std::string& doing) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Clears it, or the next launch would be blamed.
  throw std::runtime_error("CUDA could not " + doing + ": " + cudaGetErrorString(status));
}

class CudaCard final : public Card {
 public:
  using Card::Card;
  /// A failure here could change no result.
  ~CudaCard() override { cudaFree(memory_); }

  std::byte* workspace(std::size_t bytes) override {
    if (bytes > capacity_) {
      capacity_ = 0;
      check(cudaFree(std::exchange(memory_, nullptr)), "free memory");
      check(cudaMalloc(&memory_, bytes), "allocate " + std::to_string(bytes >> 20) + " MiB");
      capacity_ = bytes;
    }
    check(cudaMemset(memory_, 0, bytes), "clear memory");
    return memory_;
  }

  void upload(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice), "copy to the card");
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    check(cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost), "copy from the card");
  }

  void launch(std::span<const Assignment> blocks, int threads, std::size_t shared_bytes) override {
    play_blocks<<<blocks.size(), threads, shared_bytes>>>(blocks.data());
    check(cudaGetLastError(), "launch the chaos game");
    check(cudaDeviceSynchronize(), "run the chaos game");
  }

 private:
  std::byte* memory_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace

std::unique_ptr<Card> open_cuda() {
  int driver = 0;
  check(cudaDriverGetVersion(&driver), "ask for the driver's version");
  if (driver == 0) throw std::runtime_error("this machine has no NVIDIA driver");
  cudaDeviceProp card{};
  check(cudaGetDeviceProperties(&card, 0), "find a card");
  check(cudaFuncSetAttribute(play_blocks, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(card.sharedMemPerBlockOptin)),
        std::string("load the chaos game on the ") + card.name);
  return std::make_unique<CudaCard>(
      Card::Facts{card.name, card.multiProcessorCount, card.sharedMemPerBlockOptin});
}

}  // namespace ochre::gpu
