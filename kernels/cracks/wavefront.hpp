// Pixels that wait their turn, in a queue that threads can share.
//
// Time goes in ticks, with a bucket for each (Dial's queue), so a pixel costs the same however many
// are waiting. The torus is cut into strips, each with its own buckets. The even strips and the odd
// ones take turns, so a strip may touch the nearest rows of its neighbours. A turn lasts a few
// ticks, and leaves a strip half that many ahead of them.
// The strips depend on the size alone, and so the order does not depend on the threads.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernels/grid.hpp"

namespace ochre::cracks {

/// A pixel, as its row and column in 16 bits each.
using Place = std::uint32_t;

constexpr Place place_of(int row, int column) { return static_cast<Place>(row << 16 | column); }
constexpr int row_of(Place place) { return static_cast<int>(place >> 16); }
constexpr int column_of(Place place) { return static_cast<int>(place & 0xffff); }

class Wavefront {
 public:
  class alignas(64) Strip {
   public:
    /// `place` is in this strip, or a row next to it. A tick that has passed means now.
    void schedule(Place place, int tick) {
      tick = std::max(tick, now_);
      const int row = row_of(place);
      if (row < first_row_ || row >= end_row_) [[unlikely]]
        return (row == row_above_ ? going_up_ : going_down_).push_back({place, tick});
      const std::size_t bucket = tick - first_tick_;
      if (bucket >= buckets_.size()) [[unlikely]]
        buckets_.resize(bucket + 1);
      buckets_[bucket].push_back(place);
    }

   private:
    friend Wavefront;
    struct Letter {
      Place place;
      int tick;
    };

    int first_row_ = 0;
    int end_row_ = 0;
    int row_above_ = 0;
    int now_ = 0;
    int first_tick_ = 0;
    std::vector<std::vector<Place>> buckets_;
    std::vector<Letter> going_up_;
    std::vector<Letter> going_down_;
  };

  /// Handles pixels whose tick has come, and schedules their neighbours.
  using Visit = std::function<void(std::span<const Place> due, Strip& strip)>;

  explicit Wavefront(Size size);

  void start_at(Place place);
  /// Until no pixel is waiting.
  void spread(const Visit& visit);

 private:
  /// Returns how many pixels it visited.
  std::size_t take_turn(std::size_t index, int end_tick, const Visit& visit);

  std::vector<Strip> strips_;
};

}  // namespace ochre::cracks
