#include "analysis/hits/growth.hpp"

#include "kernels/ifs/first_hits.hpp"

namespace ochre::analysis {

Convergence occupancy_growth(const ifs::Orbit& orbit, std::uint64_t iterations) {
  Convergence growth;
  ifs::FirstHits first_hits(orbit);
  std::size_t lit = 0;
  for (auto checkpoint = ladder().begin(); first_hits.iterations() < iterations; ++checkpoint) {
    if (!checkpoint->on_curve) continue;
    const std::uint64_t mark = std::min(checkpoint->iterations, iterations);
    while (first_hits.iterations() < mark) lit += first_hits.advance(mark).size();
    growth.record(mark, static_cast<double>(lit));
  }
  return growth;
}

}  // namespace ochre::analysis
