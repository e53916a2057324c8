#include "analysis/hits/spectrum.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "analysis/hits/boxes.hpp"
#include "analysis/statistics/line_fit.hpp"
#include "kernels/portable_math.hpp"

namespace ochre::analysis {
namespace {

constexpr int moment_count = 15;
constexpr int index_of_one = 6;
constexpr double q_at(int index) { return 1 + (index - index_of_one) / 2.0; }

/// Sums over boxes of the term p P^(q - 1).
struct Sums {
  double plain = 0;
  double surprise = 0;  ///< Of the term times -log P.
  double sparsity = 0;  ///< Of the term over the neighbourhood's hits.
};

struct Level {
  double log_boxes_across;
  std::array<Sums, moment_count> sums{};
};

double hits_around(const Raster<std::uint64_t>& boxes, int row, int column) {
  std::uint64_t hits = 0;
  for (int y = std::max(row - 1, 0); y < std::min(row + 2, boxes.size.rows); ++y) {
    for (int x = std::max(column - 1, 0); x < std::min(column + 2, boxes.size.columns); ++x)
      hits += boxes(y, x);
  }
  return static_cast<double>(hits);
}

Level summed(const Raster<std::uint64_t>& boxes, double total) {
  Level level{log_boxes_across(boxes.size)};
  for (int row = 0; row < boxes.size.rows; ++row) {
    for (int column = 0; column < boxes.size.columns; ++column) {
      if (boxes(row, column) == 0) continue;
      const double around = hits_around(boxes, row, column);
      const double surprise = portable::log(total / around);
      const double per_hit = 1 / around;
      // Moments are half a power apart, so one root serves them all.
      const double root = std::sqrt(around / total);
      double term = static_cast<double>(boxes(row, column)) / total;
      for (int index = index_of_one; index > 0; --index) term /= root;
      for (Sums& sums : level.sums) {
        sums.plain += term;
        sums.surprise += term * surprise;
        sums.sparsity += term * per_hit;
        term *= root;
      }
    }
  }
  return level;
}

std::optional<Moment> fitted(const std::vector<Level>& levels, int index) {
  const double q = q_at(index);
  // Shot noise inflates a term by about this, divided by its neighbourhood's hits.
  const double inflation = std::max(std::abs(q * (q - 1)), 1.0) / 2;
  std::vector<double> scales;
  std::vector<double> surprises;
  std::vector<double> entropies;
  for (const Level& level : levels) {
    const Sums& sums = level.sums[index];
    if (scales.empty() && inflation * sums.sparsity >= 0.01 * sums.plain) continue;
    scales.push_back(level.log_boxes_across);
    surprises.push_back(sums.surprise / sums.plain);
    entropies.push_back(q == 1 ? surprises.back() : portable::log(sums.plain) / (1 - q));
  }
  if (scales.size() < 3) return std::nullopt;
  const Estimate dimension = fitted_slope(scales, entropies);
  const double alpha = fitted_slope(scales, surprises).value;
  return Moment{q, dimension, alpha, q * alpha - (q - 1) * dimension.value};
}

/// Whether one measure in the plane could have this moment as well as the others.
bool is_consistent(const Moment& moment, const std::vector<Moment>& others) {
  // Without slack, noise alone would cut short a spectrum that is a single point.
  constexpr double slack = 0.03;
  return moment.f >= -slack && moment.f <= std::min(moment.alpha, 2.0) + slack &&
         std::ranges::all_of(others, [&](const Moment& other) {
           return (other.q < moment.q ? moment.alpha - other.alpha : other.alpha - moment.alpha) <=
                  slack;
         });
}

}  // namespace

std::vector<Moment> multifractal_spectrum(const Raster<std::uint64_t>& hits) {
  const auto total =
      static_cast<double>(std::accumulate(hits.values.begin(), hits.values.end(), std::uint64_t{}));
  const auto short_side = [](Size size) { return std::min(size.columns, size.rows); };
  std::vector<Level> levels;
  for_each_box_side(hits, [&](int /*side*/, const Raster<std::uint64_t>& boxes) {
    // A neighbourhood that spans a strip grows in one direction only.
    const bool spans = short_side(boxes.size) <= 3 && short_side(hits.size) > 1;
    if (!spans && !is_coarse(log_boxes_across(boxes.size))) levels.push_back(summed(boxes, total));
  });

  std::vector<Moment> moments;
  const auto extend = [&](int index) {
    const std::optional<Moment> moment = fitted(levels, index);
    if (!moment || !is_consistent(*moment, moments)) return false;
    moments.insert(index < index_of_one ? moments.begin() : moments.end(), *moment);
    return true;
  };
  if (!extend(index_of_one)) return {};
  // Both ways in step, so that neither side's drift uses up the other's slack.
  bool goes_down = true;
  bool goes_up = true;
  for (int step = 1; goes_down || goes_up; ++step) {
    goes_down = goes_down && step <= index_of_one && extend(index_of_one - step);
    goes_up = goes_up && index_of_one + step < moment_count && extend(index_of_one + step);
  }
  return moments;
}

}  // namespace ochre::analysis
