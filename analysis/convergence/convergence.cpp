#include "analysis/convergence/convergence.hpp"

namespace ochre::analysis {

const std::vector<Checkpoint>& ladder() {
  static const std::vector<Checkpoint> rungs = [] {
    std::vector<Checkpoint> made;
    std::uint64_t last_on_curve = 0;
    for (std::uint64_t n = 1; n < std::uint64_t{1} << 60; n += (n + 99) / 100) {
      made.push_back({n, 5 * n >= 6 * last_on_curve});
      if (made.back().on_curve) last_on_curve = n;
    }
    return made;
  }();
  return rungs;
}

}  // namespace ochre::analysis
