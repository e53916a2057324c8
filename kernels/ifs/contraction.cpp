#include "kernels/ifs/contraction.hpp"

#include <algorithm>
#include <vector>

namespace ochre::ifs {
namespace {

// Maps that stretch no more than this give a fair bound as they are.
constexpr double brisk_norm = 0.95;
constexpr std::size_t max_compositions = 1 << 18;

/// A change of coordinates, x' = x + shear y and y' = stretch y, in which to measure distances.
struct Metric {
  double shear = 0;
  double stretch = 1;

  Affine from_plane() const { return {1, shear, 0, stretch, 0, 0}; }
  Affine to_plane() const { return {1, -shear / stretch, 0, 1 / stretch, 0, 0}; }
  Affine restated(const Affine& map) const {
    return compose(from_plane(), compose(map, to_plane()));
  }

  double largest_norm(std::span<const Affine> maps) const {
    double largest = 0;
    for (const Affine& map : maps) largest = std::max(largest, norm(restated(map)));
    return largest;
  }
};

/// A shear or a flattening that stretches some distances may contract them all in another metric.
/// This is a pattern search, which takes no step for a gain too small to matter.
Metric suited_metric(std::span<const Affine> maps) {
  Metric best;
  double least = best.largest_norm(maps);
  for (double step = 1; step > 0.01 && least > brisk_norm;) {
    const auto [shear, stretch] = best;
    const double before = least;
    for (const double sheared : {shear - step * stretch, shear, shear + step * stretch}) {
      for (const double stretched : {stretch / (1 + step), stretch, stretch * (1 + step)}) {
        const Metric other{sheared, stretched};
        const double largest = other.largest_norm(maps);
        if (largest < least - std::abs(1 - least) / 20 && stretched > 1e-6 && stretched < 1e6) {
          best = other;
          least = largest;
        }
      }
    }
    if (least == before) step /= 2;
  }
  return best;
}

/// Finds compositions of norm under `limit`, with one of which every long composition starts. Along
/// each, errors add up in proportion to the norms of its prefixes, and then shrink by its own.
std::optional<double> error_growth(std::span<const Affine> maps, double limit, std::size_t budget) {
  struct Prefix {
    Affine word;
    double errors;
  };
  double growth = 1;
  std::vector<Prefix> open{{identity, 1}};
  for (std::size_t tried = 0; !open.empty(); tried += maps.size()) {
    const Prefix prefix = open.back();
    open.pop_back();
    if (tried > budget || !(prefix.errors < 1e100)) return std::nullopt;
    for (const Affine& map : maps) {
      const Affine word = compose(prefix.word, map);
      if (norm(word) < limit) {
        growth = std::max(growth, prefix.errors / (1 - norm(word)));
      } else {
        open.push_back({word, prefix.errors + norm(word)});
      }
    }
  }
  return growth;
}

}  // namespace

std::optional<Contraction> prove_contraction(std::span<const Affine> maps) {
  const Metric metric = suited_metric(maps);
  std::vector<Affine> restated(maps.size());
  std::transform(maps.begin(), maps.end(), restated.begin(),
                 [&](const Affine& map) { return metric.restated(map); });
  // A composition that barely contracts proves little, so it is a last resort.
  std::optional<double> growth = error_growth(restated, 0.999, max_compositions / 64);
  if (!growth) growth = error_growth(restated, 1 - 1e-9, max_compositions);
  if (!growth) return std::nullopt;
  return Contraction{*growth * norm(metric.from_plane()) * norm(metric.to_plane())};
}

}  // namespace ochre::ifs
