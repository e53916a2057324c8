// The chaos game on a GPU, for all the threads of a process.
//
// A thread hands in its order and waits. Whichever finds the card free launches all the orders that
// are waiting, so that small trials fill it together.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

#include "kernels/gpu/card.hpp"
#include "kernels/ifs/orbit.hpp"

namespace ochre::gpu {

struct Order;

/// Orbits must be able to jump. Its functions throw what the card does.
class Device {
 public:
  /// A long span takes several launches, of at most `most_pieces` each.
  explicit Device(std::unique_ptr<Card> card, std::uint64_t most_pieces = 1 << 18)
      : card_(std::move(card)), most_pieces_(most_pieces) {}

  const std::string& name() const { return card_->facts.name; }

  /// Adds the span's points, and returns how many were in the window.
  std::uint64_t count(const ifs::Orbit& orbit, ifs::Span span, Raster<std::uint64_t>& hits);
  /// Calls `lit(pixel, position)` for the pixels that the span hits, with the first hit first.
  void watch(const ifs::Orbit& orbit, ifs::Span span,
             const std::function<void(std::size_t, std::uint64_t)>& lit);

 private:
  struct Ticket;

  void for_each_order(const ifs::Orbit& orbit, ifs::Span span, bool wants_counts,
                      const std::function<void(const Order&)>& use);
  void fill(Order& order);
  void launch_waiting(std::unique_lock<std::mutex>& lock);

  std::unique_ptr<Card> card_;
  std::uint64_t most_pieces_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::deque<Ticket*> waiting_;
  bool is_busy_ = false;
};

/// While it lives, the chaos game runs on this device. Not safe while a kernel is running.
class Using {
 public:
  explicit Using(Device& device);
  Using(const Using&) = delete;
  Using& operator=(const Using&) = delete;
  ~Using();
};

/// Null when the chaos game runs on the CPU.
Device* active_device();

}  // namespace ochre::gpu
