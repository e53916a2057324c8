// ifs-hits: how many of one orbit's points fall in each pixel.

#include <algorithm>

#include "experiments/ifs_setup.hpp"
#include "experiments/registry.hpp"
#include "kernels/ifs/hit_counter.hpp"

namespace ochre {
namespace {

struct IfsHits final : Experiment {
  IfsHits() : Experiment({"ifs-hits", "Exact hit counts of the chaos game, pixel by pixel", 1}) {
    schema.figures = {{"max_hits"}, {"kernel_seconds"}};
  }

  IfsParameters ifs{schema};
  Parameter<std::int64_t> iterations{
      schema,
      {.name = "iterations", .meaning = "the orbit's length", .default_value = 90'000'000},
      whole_number(1, most_iterations)};

  Scalar<std::size_t> occupied{schema.outputs,
                               {"occupied", "pixels with at least one hit", "pixels"}};
  Scalar<std::uint64_t> outside{schema.outputs, {"outside", "points outside the window"}};
  Scalar<std::uint64_t> max_hits{schema.outputs, {"max_hits", "hits in the busiest pixel"}};
  Field<std::uint64_t> hits{schema.outputs, {"hits", "points in each pixel"}};

  Cost cost(const Trial& trial, int threads) const override {
    const auto pixels = static_cast<double>(trial[ifs.size].pixels());
    return {.memory = ifs::HitCounter::memory(trial[ifs.size], threads),
            .stored = 64 + (trial.keeps(hits) ? 8 * pixels : 0)};
  }

  void check(const Trial& trial) const override { ifs.setup(trial); }

  void run(const Trial& trial, Results& results) const override {
    const ifs::Orbit orbit = ifs.orbit(trial, results);
    Raster<std::uint64_t> counts =
        results.kernel.time([&] { return ifs::count_hits(orbit, trial[iterations]); });

    std::size_t lit = 0;
    std::uint64_t inside = 0;
    std::uint64_t busiest = 0;
    for (const std::uint64_t count : counts.values) {
      lit += static_cast<std::size_t>(count > 0);
      inside += count;
      busiest = std::max(busiest, count);
    }
    results.set(occupied, lit);
    results.set(outside, trial[iterations] - inside);
    results.set(max_hits, busiest);
    results.set(hits, std::move(counts));
  }
};

}  // namespace

std::unique_ptr<Experiment> make_ifs_hits() { return std::make_unique<IfsHits>(); }

}  // namespace ochre
