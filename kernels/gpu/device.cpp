#include "kernels/gpu/device.hpp"

#include "kernels/gpu/launch.hpp"

namespace ochre::gpu {
namespace {

/// Orders share a launch up to this much. One that is larger goes alone.
constexpr std::size_t most_launch_bytes = std::size_t{1} << 30;

Device* active = nullptr;

}  // namespace

Using::Using(Device& device) { active = &device; }
Using::~Using() { active = nullptr; }
Device* active_device() { return active; }

struct Device::Ticket {
  Order& order;
  bool is_done = false;
  std::exception_ptr failure{};
};

std::uint64_t Device::count(const ifs::Orbit& orbit, ifs::Span span, Raster<std::uint64_t>& hits) {
  std::uint64_t inside = 0;
  for_each_order(orbit, span, true, [&](const Order& order) {
    for (Word pixel = 0; pixel < order.job.pixels(); ++pixel) {
      const Total added = order.result(pixel);
      hits.values[pixel] += added;
      inside += added;
    }
  });
  return inside;
}

void Device::watch(const ifs::Orbit& orbit, ifs::Span span,
                   const std::function<void(std::size_t, std::uint64_t)>& lit) {
  for_each_order(orbit, span, false, [&](const Order& order) {
    for (Word pixel = 0; pixel < order.job.pixels(); ++pixel) {
      if (const Total complement = order.result(pixel); complement != 0) lit(pixel, ~complement);
    }
  });
}

void Device::for_each_order(const ifs::Orbit& orbit, ifs::Span span, bool wants_counts,
                            const std::function<void(const Order&)>& use) {
  if (!orbit.can_jump())
    throw std::invalid_argument("this orbit must be followed in order, which a GPU cannot do");
  const std::uint64_t length = most_pieces_ * orbit.piece_length();
  for (std::uint64_t part = 0; part * length < span.length(); ++part) {
    Order order(orbit, ifs::piece_of(span, length, part),
                wants_counts ? Order::Wanted::counts : Order::Wanted::first_hits, card_->facts);
    fill(order);
    use(order);
  }
}

void Device::fill(Order& order) {
  Ticket ticket{order};
  std::unique_lock lock(mutex_);
  waiting_.push_back(&ticket);
  while (!ticket.is_done) is_busy_ ? freed_.wait(lock) : launch_waiting(lock);
  if (ticket.failure) std::rethrow_exception(ticket.failure);
}

void Device::launch_waiting(std::unique_lock<std::mutex>& lock) {
  std::vector<Order*> orders;
  std::size_t bytes = 0;
  for (const Ticket* ticket : waiting_) {
    bytes += ticket->order.bytes();
    if (bytes > most_launch_bytes && !orders.empty()) break;
    orders.push_back(&ticket->order);
  }
  is_busy_ = true;
  lock.unlock();
  std::exception_ptr failure;
  try {
    fill_orders(*card_, orders);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  for (std::size_t i = 0; i < orders.size(); ++i) {
    waiting_.front()->is_done = true;
    waiting_.front()->failure = failure;
    waiting_.pop_front();
  }
  is_busy_ = false;
  freed_.notify_all();
}

}  // namespace ochre::gpu
