// What the GPU runs for the chaos game. It is plain C++, so that tests run it on the CPU too.
//
// A thread follows one stretch of an orbit: the same stretch, with the same arithmetic, that a SIMD
// lane would. So the counts are equal to the CPU's.
#pragma once

#include <cstdint>

#include "kernels/ifs/affine.hpp"
#include "kernels/ifs/stretch.hpp"
#include "kernels/random/alias_table.hpp"
#include "kernels/random/stream.hpp"

namespace ochre::gpu {

// The types that CUDA's atomic functions take.
using Word = unsigned int;
using Total = unsigned long long;

/// Arithmetic that rounds down and never fuses. On the CPU it needs `with_rounding_down`.
struct Lowered {
  double value;

#ifdef __CUDA_ARCH__
  __device__ Lowered operator+(Lowered other) const { return {__dadd_rd(value, other.value)}; }
  __device__ Lowered operator*(Lowered other) const { return {__dmul_rd(value, other.value)}; }
#else
  OCHRE_HOST_DEVICE Lowered operator+(Lowered other) const { return {value + other.value}; }
  OCHRE_HOST_DEVICE Lowered operator*(Lowered other) const { return {value * other.value}; }
#endif
};

/// Aligned so that coefficients load in pairs.
struct alignas(16) Map {
  ifs::BasicAffine<Lowered> coefficients;
};

/// Counters of a few bits, several to a word, so that a whole picture fits in fast memory.
struct Packing {
  /// `count` is from 2 to 8.
  static Packing of(int count) {
    return {static_cast<Word>(count), 32U / count, static_cast<Word>((Total{1} << 32) / count + 1)};
  }

  /// For under `most_pixels`.
  OCHRE_HOST_DEVICE Word word_of(Word pixel) const {
    return static_cast<Word>(Total{pixel} * reciprocal >> 32);
  }
  OCHRE_HOST_DEVICE Word full() const { return (Word{1} << bits) - 1; }
  OCHRE_HOST_DEVICE Word count_in(Word word, Word place) const {
    return word >> place * bits & full();
  }
  /// Whole words, so up to a few places more than pixels.
  OCHRE_HOST_DEVICE Word words_for(Word pixels) const { return (pixels + places - 1) / places; }

  Word places;
  Word bits;
  Word reciprocal;
};

enum class Task : std::uint8_t {
  count_in_block,   ///< Packed counters in each block's shared memory, added to the totals at its
                    ///< end.
  count_in_memory,  ///< Packed counters in `words`, which the host adds to the totals.
  time_first_hits,  ///< A total is the complement of the first position to hit its pixel, or 0.
};

/// A span of one orbit. Its pointers are to the GPU's memory.
struct Job {
  Task task;
  ifs::Span span{};
  std::uint64_t piece_length{};
  const std::uint64_t* replays = nullptr;  ///< For each piece.
  Stream choices{};
  AliasView die{};
  const Map* maps = nullptr;
  Point start{};
  Size size{};
  Packing packing;
  Word* words = nullptr;
  Total* totals = nullptr;  ///< For each place of each word.

  OCHRE_HOST_DEVICE Word pixels() const {
    return static_cast<Word>(size.columns) * static_cast<Word>(size.rows);
  }
  OCHRE_HOST_DEVICE std::uint64_t stretches() const {
    return (span.length() + piece_length - 1) / piece_length * ifs::stretches_in_piece;
  }
};

/// A block's work: a stretch for each of its threads, from this one on.
struct Assignment {
  const Job* job;
  std::uint64_t first_stretch;
};

/// Calls `visit(position, pixel)` for each point of the stretch that is in the window.
template <class Visit>
OCHRE_HOST_DEVICE void follow(const Job& job, std::uint64_t number, const Visit& visit) {
  if (number >= job.stretches()) return;
  const std::uint64_t piece = number / ifs::stretches_in_piece;
  const ifs::Span stretch = ifs::stretch_of(ifs::piece_of(job.span, job.piece_length, piece),
                                            number % ifs::stretches_in_piece);
  BasicPoint<Lowered> point{{job.start.x}, {job.start.y}};
  const auto step = [&](std::uint64_t position) {
    const Map map = job.maps[job.die.choose(job.choices.draw(position))];
    point = ifs::scalar::affine_step(map.coefficients, point);
  };
  for (std::uint64_t position = stretch.begin - job.replays[piece]; position != stretch.begin;
       ++position)
    step(position);
  const auto [columns, rows] = job.size;
  for (std::uint64_t position = stretch.begin; position != stretch.end; ++position) {
    step(position);
    const double x = point.x.value;
    const double y = point.y.value;
    if (x >= 0 && x < columns && y >= 0 && y < rows)
      visit(position,
            static_cast<Word>((rows - 1 - static_cast<int>(y)) * columns + static_cast<int>(x)));
  }
}

/// A counter that was full wraps, and carries into the next, which may wrap in turn. The word as it
/// was says all that happened, so the totals are put right without a lock. They may dip under zero
/// meanwhile, which unsigned sums undo.
template <class Block>
OCHRE_HOST_DEVICE void count(const Job& job, Word* words, Word pixel) {
  const Packing& packing = job.packing;
  const Word word = packing.word_of(pixel);
  Word place = pixel - word * packing.places;
  const Word before = Block::add(words + word, Word{1} << place * packing.bits);
  while (packing.count_in(before, place) == packing.full()) {
    Block::add(job.totals + pixel, Total{packing.full()} + 1);
    if (++place == packing.places) break;
    Block::add(job.totals + ++pixel, ~Total{0});
  }
}

/// `Block` has `threads()`; `each_thread(work)`, which waits for them all; and the atomic `add`,
/// which gives the value before, and `raise`.
template <class Block>
OCHRE_HOST_DEVICE void play(const Block& block, const Assignment& assignment, Word* shared) {
  const Job job = *assignment.job;
  const auto follow_all = [&](const auto& visit) {
    block.each_thread([&](Word thread) { follow(job, assignment.first_stretch + thread, visit); });
  };
  if (job.task == Task::time_first_hits) {
    follow_all([&](std::uint64_t position, Word pixel) {
      // A stale total is too low, so it can only cost an atomic that was not needed.
      if (job.totals[pixel] < ~position) Block::raise(job.totals + pixel, ~position);
    });
  } else if (job.task == Task::count_in_memory) {
    follow_all(
        [&](std::uint64_t /*position*/, Word pixel) { count<Block>(job, job.words, pixel); });
  } else {
    const auto each_word = [&, words = job.packing.words_for(job.pixels())](const auto& work) {
      block.each_thread([&](Word thread) {
        for (Word word = thread; word < words; word += block.threads()) work(word);
      });
    };
    each_word([&](Word word) { shared[word] = 0; });
    follow_all([&](std::uint64_t /*position*/, Word pixel) { count<Block>(job, shared, pixel); });
    each_word([&](Word word) {
      for (Word place = 0; place < job.packing.places; ++place) {
        const Total hits = job.packing.count_in(shared[word], place);
        if (hits != 0) Block::add(job.totals + word * job.packing.places + place, hits);
      }
    });
  }
}

}  // namespace ochre::gpu
