#include "analysis/field/moments.hpp"

#include <bit>

#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

/// Turns a float's bits into an integer of the same order, and back. The compiler will vectorise
/// the least of integers, but not of floats.
std::int32_t ordered(std::int32_t bits) { return bits ^ (bits >> 31 & 0x7fffffff); }
std::int32_t rank_of(float value) { return ordered(std::bit_cast<std::int32_t>(value)); }
float value_of(std::int32_t rank) { return std::bit_cast<float>(ordered(rank)); }

struct Sums {
  std::int32_t least;
  std::int32_t greatest;
  int finite = 0;
  int nans = 0;
  double distances = 0;
  double squares = 0;
};

/// `origin` stands in for values that are not finite, as it moves neither the range nor the sums.
Sums sums_of(const float* values, int count, float origin) {
  const auto finite_at = [=](std::ptrdiff_t i) {
    return std::isfinite(values[i]) ? values[i] : origin;
  };
  Sums sums{rank_of(origin), rank_of(origin)};
  for (int i = 0; i < count; ++i) {
    const std::int32_t rank = rank_of(finite_at(i));
    sums.least = rank < sums.least ? rank : sums.least;
    sums.greatest = rank > sums.greatest ? rank : sums.greatest;
    sums.finite += static_cast<int>(std::isfinite(values[i]));
    sums.nans += static_cast<int>(std::isnan(values[i]));
  }
  const auto distance = [=](std::ptrdiff_t i) { return double{finite_at(i)} - origin; };
  sums.distances = lane_sum(count, distance);
  sums.squares = lane_sum(count, [=](std::ptrdiff_t i) { return distance(i) * distance(i); });
  return sums;
}

}  // namespace

FieldMoments moments_of(const Raster<float>& values) {
  const Size size = values.size;
  const auto found = std::ranges::find_if(values.values, [](float x) { return std::isfinite(x); });
  const float origin = found == values.values.end() ? 0 : *found;
  std::vector<Sums> rows(size.rows);
  in_parallel(size.rows, size.columns, [&](int first, int end) {
    for (int row = first; row < end; ++row)
      rows[row] =
          vectorized([=, from = &values(row, 0)] { return sums_of(from, size.columns, origin); });
  });

  FieldMoments moments;
  double distances = 0;
  double squares = 0;
  for (const Sums& row : rows) {
    moments.least = std::fmin(moments.least, value_of(row.least));
    moments.greatest = std::fmax(moments.greatest, value_of(row.greatest));
    moments.finite += row.finite;
    moments.nans += row.nans;
    distances += row.distances;
    squares += row.squares;
  }
  if (moments.finite == 0) return {.nans = moments.nans};
  const auto count = static_cast<double>(moments.finite);
  const double offset = distances / count;
  moments.mean = origin + offset;
  moments.deviation = std::sqrt(std::max(squares / count - offset * offset, 0.0));
  return moments;
}

}  // namespace ochre::analysis
