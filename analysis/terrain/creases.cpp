#include "analysis/terrain/creases.hpp"

#include <cmath>

#include "analysis/terrain/increments.hpp"
#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

template <int order>
void add_row(const float* points, std::ptrdiff_t stride, std::span<double> sums) {
  vectorized([=] {
    for (std::size_t x = 0; x < sums.size(); ++x) {
      const float along_x = difference_at<order>(points + x + (order - 1) * stride, 1);
      const float along_y = difference_at<order>(points + x + (order - 1), stride);
      sums[x] += along_x * along_x + along_y * along_y;
    }
  });
}

}  // namespace

IncrementMap::IncrementMap(Size surface_size, int order)
    : order_(order), sums_({surface_size.columns - order, surface_size.rows - order}) {}

void IncrementMap::add(const terrain::Surface& surface) {
  in_parallel(sums_.size.rows, sums_.size.columns, [&](int first, int end) {
    for (int y = first; y < end; ++y) {
      (order_ == 1 ? add_row<1> : add_row<2>)(&surface(y, 0), surface.size.columns,
                                              std::span(&sums_(y, 0), sums_.size.columns));
    }
  });
  ++surfaces_;
}

Raster<float> IncrementMap::variances(double factor) const {
  auto map = Raster<float>::unset(sums_.size);
  std::ranges::transform(sums_.values, map.values.begin(), [&](double sum) {
    return static_cast<float>(factor * sum / (2 * surfaces_));
  });
  return map;
}

double IncrementMap::centre_to_corner() const {
  const Size patch{(sums_.size.columns + 15) / 16, (sums_.size.rows + 15) / 16};
  const auto sum_from = [&](int top, int left) {
    double sum = 0;
    for (int y = top; y < top + patch.rows; ++y) {
      for (int x = left; x < left + patch.columns; ++x) sum += sums_(y, x);
    }
    return sum;
  };
  const int bottom = sums_.size.rows - patch.rows;
  const int right = sums_.size.columns - patch.columns;
  const double corners =
      sum_from(0, 0) + sum_from(0, right) + sum_from(bottom, 0) + sum_from(bottom, right);
  return corners > 0 ? 4 * sum_from(bottom / 2, right / 2) / corners : NAN;
}

}  // namespace ochre::analysis
