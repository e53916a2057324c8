#include "kernels/cracks/wavefront.hpp"

#include <atomic>

#include "kernels/parallel.hpp"

namespace ochre::cracks {
namespace {

constexpr int strip_rows = 64;
/// More would make better use of the caches, but would let cracks snag on the strips' edges.
constexpr int ticks_a_turn = 4;
/// Spent buckets are dropped this many at a time.
constexpr int ticks_kept = 256;
/// A pixel's visit, in the units of `in_parallel`.
constexpr std::size_t visit_size = 256;

}  // namespace

Wavefront::Wavefront(Size size) : strips_(std::max(size.rows / (2 * strip_rows) * 2, 1)) {
  const auto count = static_cast<int>(strips_.size());
  for (int i = 0; i < count; ++i) {
    Strip& strip = strips_[i];
    strip.first_row_ = i * size.rows / count;
    strip.end_row_ = (i + 1) * size.rows / count;
    strip.row_above_ = (i == 0 ? size.rows : strip.first_row_) - 1;
  }
}

void Wavefront::start_at(Place place) {
  std::ranges::upper_bound(strips_, row_of(place), {}, &Strip::end_row_)->schedule(place, 0);
}

std::size_t Wavefront::take_turn(std::size_t index, int end_tick, const Visit& visit) {
  Strip& strip = strips_[index];
  // Late letters take their proper places, a little way back.
  strip.now_ = std::max(strip.now_ - ticks_a_turn, 0);
  if (strip.now_ - strip.first_tick_ >= ticks_kept) {
    const auto spent = std::min<std::ptrdiff_t>(ticks_kept, std::ssize(strip.buckets_));
    strip.buckets_.erase(strip.buckets_.begin(), strip.buckets_.begin() + spent);
    if (strip.buckets_.empty()) strip.buckets_.shrink_to_fit();
    strip.first_tick_ += ticks_kept;
  }
  for (auto* letters : {&strips_[(index + 1) % strips_.size()].going_up_,
                        &strips_[(index + strips_.size() - 1) % strips_.size()].going_down_}) {
    for (const auto [place, due] : *letters) strip.schedule(place, due);
    letters->clear();
  }

  std::size_t visited = 0;
  for (; strip.now_ < end_tick; ++strip.now_) {
    const std::size_t bucket = strip.now_ - strip.first_tick_;
    if (bucket >= strip.buckets_.size()) continue;
    std::vector<Place> due;
    for (; !strip.buckets_[bucket].empty(); due.clear()) {
      due.swap(strip.buckets_[bucket]);
      visit(due, strip);
      visited += due.size();
    }
    strip.buckets_[bucket] = std::vector<Place>();
  }
  return visited;
}

void Wavefront::spread(const Visit& visit) {
  const auto is_waiting = [](const Strip& strip) {
    return strip.first_tick_ + std::ssize(strip.buckets_) > strip.now_ ||
           !strip.going_up_.empty() || !strip.going_down_.empty();
  };
  std::atomic<std::size_t> visited = 0;
  for (int turn = 0; std::ranges::any_of(strips_, is_waiting); ++turn) {
    const int parity = turn % 2;
    const std::size_t size = visit_size * visited.exchange(0) / strips_.size();
    in_parallel(static_cast<int>(strips_.size() + 1 - parity) / 2, size, [&](int first, int end) {
      for (int pair = first; pair < end; ++pair)
        visited += take_turn(2 * pair + parity, (turn + 1) * (ticks_a_turn / 2), visit);
    });
  }
}

}  // namespace ochre::cracks
