// Estimators on the chaos game's hit counts. Rates are pixels a second.

#include "analysis/hits/dimensions.hpp"
#include "analysis/hits/spectrum.hpp"
#include "analysis/prediction/mass_spectrum.hpp"
#include "benchmarks/ifs_scene.hpp"
#include "kernels/ifs/hit_counter.hpp"

namespace ochre::benchmarks {
namespace {

using Counts = Raster<std::uint64_t>;

constexpr std::uint64_t iterations = 90'000'000;

template <class Estimator>
void add(const std::string& name, const Cases& cases, Estimator estimate) {
  ifs_group.add(name, cases, [=](benchmark::State& state) {
    const Counts counts = ifs::count_hits(Scene(state).orbit(), iterations);
    repeat(state, counts.size.pixels(), [&] { return estimate(counts); });
  });
}

[[maybe_unused]] const bool are_added = [] {
  add("dimensions", {{4, 512, 1}, {4, 4096, 1}}, [](const Counts& counts) {
    const analysis::BoxCounts boxes(counts, analysis::CountDistribution(counts.values));
    return std::array{boxes.dimension(0), boxes.dimension(1), boxes.dimension(2)};
  });
  const Cases cases{{4, 128, 1}, {4, 1024, 1}};
  add("count_distribution", cases, [](const Counts& counts) {
    const analysis::CountDistribution pixels(counts.values);
    return std::array{pixels.entropy(), pixels.gini(), pixels.unseen(), pixels.quantile(0.5)};
  });
  add("multifractal_spectrum", cases, analysis::multifractal_spectrum);
  add("mass_spectrum", cases, [](const Counts& counts) {
    analysis::MassSpectrum masses;
    for (const std::uint64_t hits : counts.values) {
      if (hits > 0) masses.add(static_cast<double>(hits) / iterations);
    }
    return masses.time_to_come_within(0.05);
  });
  return true;
}();

}  // namespace
}  // namespace ochre::benchmarks
