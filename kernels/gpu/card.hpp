// The little that ochre asks of a GPU. All else is ordinary C++, and is tested without one.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

namespace ochre::gpu {

struct Assignment;

/// A grid must have fewer, for a multiplication to stand for dividing a pixel's number.
inline constexpr std::size_t most_pixels = std::size_t{1} << 29;

/// One thread may use it at a time. Its functions throw std::runtime_error.
class Card {
 public:
  struct Facts {
    std::string name;
    int multiprocessors;
    std::size_t shared_bytes;  ///< The most for one block.
  };

  static constexpr int most_threads = 1024;

  explicit Card(Facts known) : facts(std::move(known)) {}
  virtual ~Card() = default;

  /// Memory on the card, all zero and aligned to 256 bytes. It lasts until the next call.
  virtual std::byte* workspace(std::size_t bytes) = 0;
  virtual void upload(void* to, const void* from, std::size_t bytes) = 0;
  virtual void download(void* to, const void* from, std::size_t bytes) = 0;
  /// Runs `play` with a block for each assignment, which are on the card, and waits for it.
  virtual void launch(std::span<const Assignment> blocks, int threads,
                      std::size_t shared_bytes) = 0;

  const Facts facts;
};

/// The first card that CUDA shows. Throws std::runtime_error, which says what is lacking.
std::unique_ptr<Card> open_cuda();

}  // namespace ochre::gpu
