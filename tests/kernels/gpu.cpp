// The GPU's chaos game against the CPU's. Each check runs on a simulated card, which executes the
// same code a thread at a time, and again under the tag [.cuda] on a real one.

#include <cstring>

#include "kernels/gpu/device.hpp"
#include "kernels/gpu/launch.hpp"
#include "kernels/ifs/catalog.hpp"
#include "kernels/ifs/first_hits.hpp"
#include "kernels/ifs/hit_counter.hpp"
#include "kernels/ifs/round_down.hpp"
#include "kernels/ifs/similarity.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/ifs.hpp"
#include "tests/support/workspace.hpp"

namespace ochre::gpu {
namespace {

struct SimulatedBlock {
  Word count;

  Word threads() const { return count; }
  /// Backwards, as nothing may depend on their order.
  template <class Work>
  void each_thread(const Work& work) const {
    for (Word thread = count; thread-- > 0;) work(thread);
  }
  template <class T>
  static T add(T* to, T amount) {
    return std::exchange(*to, *to + amount);
  }
  static void raise(Total* to, Total least) { *to = std::max(*to, least); }
};

/// With an H100's shared memory, which starts dirty as a real card's does.
struct SimulatedCard final : Card {
  SimulatedCard() : Card({"a simulated card", 4, 232'448}) {}

  std::byte* workspace(std::size_t bytes) override {
    if (is_broken) throw std::runtime_error("the card fell out");
    memory.assign(bytes, std::byte{});
    return memory.data();
  }
  void upload(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }
  void download(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }
  void launch(std::span<const Assignment> blocks, int threads, std::size_t shared_bytes) override {
    if (blocks.empty() || threads > most_threads || shared_bytes > facts.shared_bytes)
      throw std::runtime_error("a card would refuse this launch");
    for (const Assignment& assignment : blocks) {
      std::vector<Word> shared(shared_bytes / sizeof(Word), 0xdeadbeef);
      ifs::with_rounding_down(
          [&] { play(SimulatedBlock{static_cast<Word>(threads)}, assignment, shared.data()); });
    }
  }

  std::vector<std::byte> memory;
  bool is_broken = false;
};

using Open = std::unique_ptr<Card> (*)();

std::unique_ptr<Card> open_simulated() { return std::make_unique<SimulatedCard>(); }

ifs::Orbit fitted(const ifs::System& system, Size size) {
  return orbit_of(system, fitted_grid(system, size));
}

ifs::Orbit one_pixel(Size size) {
  return orbit_of({{{0.5, 0, 0, 0.5, 0.1, 0.2}}, {1}}, {size, unit_square});
}

/// The sizes give 2, 3, 5, 6 and 8 counters to a word of shared memory, and counters in main
/// memory.
std::vector<ifs::Orbit> varied_orbits() {
  const ifs::System& fern = ifs::built_in("fern");
  const ifs::System stretching{{{1.1, 0, 0, 0.3, 0, 0}, {0.3, 0.1, 0, 0.4, 1, 1}}, {0.5, 0.5}};
  return {orbit_of(fern, fern_grid),
          orbit_of(fern, {{301, 401}, {-1, 1, 2, 4}}),
          orbit_of(ifs::built_in("gasket"), {{64, 64}, unit_square}),
          orbit_of(ifs::built_in("carpet"), {{1, 1}, unit_square}),
          fitted(ifs::random_system(1, 4), {680, 680}),
          fitted(ifs::random_system(2, 3), {1001, 777}),
          fitted(ifs::random_system(3, 200), {575, 575}),
          orbit_of(stretching, {{100, 100}, {0, 8, 0, 2}}),
          one_pixel({512, 512}),
          one_pixel({1000, 1000})};
}

void check_counts(Open open, std::uint64_t iterations) {
  Device device(open(), iterations < 1'000'000 ? 2 : 1000);
  for (const ifs::Orbit& orbit : varied_orbits()) {
    const auto in_stages = [&] {
      ifs::HitCounter counter(orbit);
      for (const std::uint64_t end :
           {std::uint64_t{7}, std::uint64_t{7}, std::uint64_t{1000}, iterations})
        counter.advance_to(end);
      return std::pair(counter.inside(), counter.hits());
    };
    const auto expected = in_stages();
    const Using in_use(device);
    CAPTURE(orbit.layout.size.columns, orbit.system.maps.size());
    CHECK(expected.first > 0);
    CHECK((in_stages() == expected));
  }
}

void check_first_hits(Open open) {
  Device device(open());
  for (const ifs::Orbit& orbit : varied_orbits()) {
    const auto times = [&] {
      ifs::FirstHits first_hits(orbit);
      std::vector<std::size_t> lit;
      while (first_hits.iterations() < 5000) lit.push_back(first_hits.advance(5000).size());
      return std::pair(lit, first_hits.times());
    };
    const auto expected = times();
    const Using in_use(device);
    CHECK((times() == expected));
  }
}

void check_one_launch(Open open) {
  const std::unique_ptr<Card> card = open();
  const std::vector<ifs::Orbit> orbits = varied_orbits();
  std::deque<Order> orders;
  std::vector<Order*> all;
  for (const ifs::Orbit& orbit : orbits) {
    for (const auto wanted : {Order::Wanted::counts, Order::Wanted::first_hits})
      all.push_back(
          &orders.emplace_back(orbit, ifs::Span{0, 20'000 + all.size()}, wanted, card->facts));
  }
  fill_orders(*card, all);
  for (const Order& order : orders) {
    const Raster<std::uint64_t> hits = ifs::count_hits(order.orbit, order.job.span.end);
    std::size_t wrong = 0;
    for (Word pixel = 0; pixel < hits.values.size(); ++pixel) {
      const Total found = order.result(pixel);
      wrong += order.job.task == Task::time_first_hits ? (found == 0) != (hits.values[pixel] == 0)
                                                       : found != hits.values[pixel];
    }
    CHECK(wrong == 0);
  }
}

/// The file is made by many threads on the card, and verified without it.
void check_studies(Open open) {
  for (const std::string study :
       {"experiment = 'ifs-hits'\nkeep = 'hits'\n[params]\niterations = 30000\nestimators = "
        "['growth']\nsize = 48\nsystem = 'random'\n[sweep]\nsystem_seed = [1, 2, 3, 4, 5, 6, 7, 8, "
        "9]",
        "experiment = 'ifs-convergence'\nreplicates = 3\n[params]\nsize = 32\n[sweep]\ncriterion = "
        "['coverage', 'hausdorff', 'measure']"}) {
    const Workspace workspace;
    Device device(open());
    std::optional<Using> in_use(device);
    const ResultFile file = workspace.results(study, {"--threads", "6"});
    in_use.reset();
    CHECK(file.failures() == 0);
    CHECK(file.header().text("device") == device.name());
    CHECK_THAT(workspace.ochre({"verify", "out.h5"}).out, mentions("to the bit"));
  }
}

}  // namespace

TEST_CASE("a simulated GPU's counts equal the CPU's") { check_counts(open_simulated, 600'011); }
TEST_CASE("a simulated GPU's first hits equal the CPU's") { check_first_hits(open_simulated); }
TEST_CASE("orders of all kinds share a simulated launch") { check_one_launch(open_simulated); }
TEST_CASE("studies on a simulated GPU verify on the CPU") { check_studies(open_simulated); }

TEST_CASE("a real GPU agrees with the CPU", "[.cuda]") {
  check_counts(open_cuda, 600'011);
  check_first_hits(open_cuda);
  check_one_launch(open_cuda);
  check_studies(open_cuda);
}

TEST_CASE("on a real GPU, long orbits agree, and a pixel takes more hits than 32 bits hold",
          "[.cuda][long]") {
  check_counts(open_cuda, 300'000'007);
  Device device(open_cuda());
  const Using in_use(device);
  constexpr std::uint64_t iterations = 5'000'000'000;
  for (const int side : {512, 1000})
    CHECK(std::ranges::max(ifs::count_hits(one_pixel({side, side}), iterations).values) ==
          iterations);
}

TEST_CASE("packed counters lose nothing when a carry runs through their neighbours") {
  for (int places = 2; places <= 8; ++places) {
    std::array<Word, 2> words{~Word{0}, ~Word{0}};
    std::array<Total, 16> totals{};
    const Job job{
        .task = Task::count_in_memory, .packing = Packing::of(places), .totals = totals.data()};
    std::array<Total, 16> expected{};
    std::fill_n(expected.begin(), 2 * places, job.packing.full());
    std::array<Total, 16> found{};
    for (int i = 0; i < 300'000; ++i) {
      const auto pixel = static_cast<Word>(Stream{1}.uniform(i) * 2 * places);
      count<SimulatedBlock>(job, words.data(), pixel);
      ++expected[pixel];
    }
    for (int pixel = 0; pixel < 2 * places; ++pixel)
      found[pixel] = totals[pixel] + job.packing.count_in(words[pixel / places], pixel % places);
    CHECK(found == expected);
    for (Word pixel = most_pixels - 20; pixel < most_pixels; ++pixel)
      CHECK(job.packing.word_of(pixel) == pixel / places);
  }
}

TEST_CASE("what a GPU cannot do is an error, and never falls back to the CPU") {
  const Workspace workspace;
  const std::string hits = "experiment = 'ifs-hits'\n[params]\niterations = 100\n";
  const Outcome terrain = workspace.run("experiment = 'terrain'", {"--device", "cuda"});
  CHECK(terrain.status == 2);
  CHECK_THAT(terrain.err, mentions("terrain runs only on the CPU"));

  auto card = std::make_unique<SimulatedCard>();
  card->is_broken = true;
  Device device(std::move(card));
  const Using in_use(device);
  CHECK_THAT(workspace.run(hits + "generator = 'mt19937'").err,
             mentions("a GPU has only the default generator"));
  const Outcome broken = workspace.run(hits);
  CHECK(broken.status == 1);
  CHECK_THAT(broken.err + broken.out, mentions("the card fell out"));
}

}  // namespace ochre::gpu
