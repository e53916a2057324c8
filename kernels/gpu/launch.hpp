// Runs spans of several orbits in one launch.
#pragma once

#include <vector>

#include "kernels/gpu/card.hpp"
#include "kernels/gpu/play.hpp"
#include "kernels/ifs/orbit.hpp"

namespace ochre::gpu {

/// A span of an orbit that can jump, and room for what comes back.
struct Order {
  enum class Wanted : bool { counts, first_hits };

  /// Throws std::invalid_argument for a grid that is too large.
  Order(const ifs::Orbit& orbit, ifs::Span span, Wanted wanted, const Card::Facts& card);

  /// What it takes of the card's memory, roughly.
  std::size_t bytes() const { return totals.size() * sizeof(Total) + words.size() * sizeof(Word); }
  /// Once it is filled: a pixel's count, or the complement of its first position.
  Total result(Word pixel) const {
    if (words.empty()) return totals[pixel];
    const Word word = job.packing.word_of(pixel);
    return totals[pixel] + job.packing.count_in(words[word], pixel - word * job.packing.places);
  }

  const ifs::Orbit& orbit;
  Job job;
  std::vector<std::uint64_t> replays;
  Buffer<Total> totals;
  Buffer<Word> words;
};

void fill_orders(Card& card, std::span<Order* const> orders);

}  // namespace ochre::gpu
