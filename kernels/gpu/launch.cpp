#include "kernels/gpu/launch.hpp"

#include <algorithm>
#include <cstring>

#include "kernels/parallel.hpp"

namespace ochre::gpu {
namespace {

/// Under four bits, carries into the totals would cost more than shared memory saves.
constexpr std::size_t most_places = 8;
/// A byte a pixel keeps 4096² in a card's second-level cache.
constexpr int places_in_memory = 4;

/// Places arrays one after another in a workspace, and keeps a copy of those that are given.
class Layout {
 public:
  /// Without a workspace, it only measures.
  explicit Layout(std::byte* workspace) : workspace_(workspace) {}

  template <class T>
  T* reserve(std::size_t count) {
    constexpr std::size_t alignment = 256;
    const std::size_t start =
        std::exchange(bytes_, bytes_ + (count * sizeof(T) + alignment - 1) / alignment * alignment);
    return workspace_ == nullptr ? nullptr : reinterpret_cast<T*>(workspace_ + start);
  }

  /// These go up in one copy, so nothing should be reserved between them.
  template <class T, class Values>
  const T* give(const Values& values) {
    static_assert(sizeof(T) == sizeof(*std::data(values)));
    const std::size_t start = bytes_;
    const T* const place = reserve<T>(std::size(values));
    if (given_.empty()) first_given_ = start;
    given_.resize(bytes_ - first_given_);
    std::memcpy(&given_[start - first_given_], std::data(values), std::size(values) * sizeof(T));
    return place;
  }

  std::size_t bytes() const { return bytes_; }
  void upload(Card& card) const {
    card.upload(workspace_ + first_given_, given_.data(), given_.size());
  }

 private:
  std::byte* workspace_;
  std::size_t bytes_ = 0;
  std::size_t first_given_ = 0;
  std::vector<std::byte> given_;
};

/// Smaller blocks spread a small launch over the card, but each clears and drains its counters.
int threads_for(const Card::Facts& card, std::span<Order* const> orders) {
  constexpr std::uint64_t step = 128;
  std::uint64_t stretches = 0;
  for (const Order* order : orders) stretches += order->job.stretches();
  return static_cast<int>(std::min<std::uint64_t>(
      (stretches / card.multiprocessors / step + 1) * step, Card::most_threads));
}

/// Returns the assignments, on the card, and leaves each order's job pointing there.
std::span<const Assignment> arrange(std::span<Order* const> orders, int threads, Layout& layout) {
  for (Order* order : orders) {
    order->job.totals = layout.reserve<Total>(order->totals.size());
    order->job.words = layout.reserve<Word>(order->words.size());
  }
  std::vector<Assignment> blocks;
  for (Order* order : orders) {
    Job& job = order->job;
    job.replays = layout.give<std::uint64_t>(order->replays);
    job.die.entries = layout.give<std::uint64_t>(order->orbit.dynamics.die().entries());
    job.maps = layout.give<Map>(order->orbit.system.maps);
    const Job* const sent = layout.give<Job>(std::span(&job, 1));
    for (std::uint64_t first = 0; first < job.stretches(); first += threads)
      blocks.push_back({sent, first});
  }
  return {layout.give<Assignment>(blocks), blocks.size()};
}

}  // namespace

Order::Order(const ifs::Orbit& source, ifs::Span span, Wanted wanted, const Card::Facts& card)
    : orbit(source),
      job{.task = Task::time_first_hits,
          .span = span,
          .piece_length = source.piece_length(),
          .choices = source.choices,
          .die = source.dynamics.die().view(),
          .start = source.system.start,
          .size = source.layout.size,
          .packing = Packing::of(places_in_memory)} {
  const std::size_t pixels = job.size.pixels();
  if (pixels >= most_pixels)
    throw std::invalid_argument("on a GPU, a grid must have under 2^29 pixels");
  if (wanted == Wanted::counts) {
    const std::size_t room = card.shared_bytes / sizeof(Word);
    const std::size_t places = std::max<std::size_t>((pixels + room - 1) / room, 2);
    job.task = places <= most_places ? Task::count_in_block : Task::count_in_memory;
    if (job.task == Task::count_in_block) job.packing = Packing::of(static_cast<int>(places));
  }
  const std::size_t word_count = job.packing.words_for(job.pixels());
  totals = scratch<Total>(word_count * job.packing.places);
  if (job.task == Task::count_in_memory) words = scratch<Word>(word_count);
  replays.resize(job.stretches() / ifs::stretches_in_piece);
  in_parallel(static_cast<int>(replays.size()),
              ifs::stretches_in_piece * orbit.dynamics.typical_memory(), [&](int first, int end) {
                for (int piece = first; piece < end; ++piece)
                  replays[piece] = orbit.replay(ifs::piece_of(span, job.piece_length, piece));
              });
}

void fill_orders(Card& card, std::span<Order* const> orders) {
  const int threads = threads_for(card.facts, orders);
  Layout measure(nullptr);
  arrange(orders, threads, measure);
  Layout layout(card.workspace(measure.bytes()));
  const std::span<const Assignment> blocks = arrange(orders, threads, layout);
  layout.upload(card);

  std::size_t shared_words = 0;
  for (const Order* order : orders) {
    const Job& job = order->job;
    if (job.task == Task::count_in_block)
      shared_words = std::max<std::size_t>(shared_words, job.packing.words_for(job.pixels()));
  }
  card.launch(blocks, threads, shared_words * sizeof(Word));

  for (Order* order : orders) {
    card.download(order->totals.data(), order->job.totals, order->totals.size() * sizeof(Total));
    if (!order->words.empty())
      card.download(order->words.data(), order->job.words, order->words.size() * sizeof(Word));
  }
}

}  // namespace ochre::gpu
