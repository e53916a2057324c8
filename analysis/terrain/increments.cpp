#include "analysis/terrain/increments.hpp"

#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::analysis {
namespace {

using terrain::Difference;

/// A part of one block, small enough to stay in cache while all the differences pass over it.
struct Patch {
  int block;
  int top;
  int bottom;
  int left;
  int right;
};

constexpr Size largest_patch{2048, 64};

/// A surface has four rows of four blocks, and profiles one row of sixteen.
std::vector<Patch> patches_of(Size size, int dimensions) {
  const int across = dimensions == 1 ? block_count : 4;
  const int down = block_count / across;
  const auto edge = [](std::int64_t length, int part, int parts) {
    return static_cast<int>(length * part / parts);
  };
  std::vector<Patch> patches;
  for (int block = 0; block < block_count; ++block) {
    const int bottom = edge(size.rows, block / across + 1, down);
    const int right = edge(size.columns, block % across + 1, across);
    for (int y = edge(size.rows, block / across, down); y < bottom; y += largest_patch.rows) {
      for (int x = edge(size.columns, block % across, across); x < right;
           x += largest_patch.columns) {
        patches.push_back({block, y, std::min(y + largest_patch.rows, bottom), x,
                           std::min(x + largest_patch.columns, right)});
      }
    }
  }
  return patches;
}

/// The sum over `size` places from `corner`. Four rows go together, to hide the latency of adding.
template <int order, int power, class Real>
double sum_of_powers(const Real* corner, Size size, std::ptrdiff_t stride, std::ptrdiff_t step) {
  const auto term = [=](const Real* point) {
    const Real difference = difference_at<order>(point, step);
    const Real square = difference * difference;
    return power == 2 ? square : square * square;
  };
  return vectorized([=] {
    LaneSum<Real> sum;
    int y = 0;
    for (; y + 4 <= size.rows; y += 4) {
      sum.add(size.columns, [=, row = corner + y * stride](std::ptrdiff_t x) {
        return (term(row + x) + term(row + x + stride)) +
               (term(row + x + 2 * stride) + term(row + x + 3 * stride));
      });
    }
    for (; y < size.rows; ++y)
      sum.add(size.columns,
              [=, row = corner + y * stride](std::ptrdiff_t x) { return term(row + x); });
    return sum.total();
  });
}

/// The places in a patch from which the difference stays on the grid.
Patch clipped(Patch patch, Size size, Difference difference) {
  const int reach = difference.order * difference.right;
  patch.left = std::max(patch.left, -reach);
  patch.right = std::max(patch.left, std::min(patch.right, size.columns - reach));
  patch.bottom =
      std::max(patch.top, std::min(patch.bottom, size.rows - difference.order * difference.down));
  return patch;
}

}  // namespace

template <class Real>
std::vector<BlockMean> increment_moments(const Raster<Real>& heights,
                                         std::span<const Difference> differences, int power) {
  struct Part {
    double sum;
    double count;
  };
  const std::vector<Patch> patches = patches_of(heights.size, terrain::dimensions_of<Real>);
  const auto part = [&](const Patch& whole, Difference difference) -> Part {
    const Patch patch = clipped(whole, heights.size, difference);
    const Size size{patch.right - patch.left, patch.bottom - patch.top};
    if (size.pixels() == 0) return {0, 0};
    const auto sum = difference.order == 1
                         ? (power == 2 ? sum_of_powers<1, 2, Real> : sum_of_powers<1, 4, Real>)
                         : (power == 2 ? sum_of_powers<2, 2, Real> : sum_of_powers<2, 4, Real>);
    const std::ptrdiff_t stride = heights.size.columns;
    return {sum(&heights(patch.top, patch.left), size, stride,
                difference.down * stride + difference.right),
            static_cast<double>(size.pixels())};
  };

  const Size table{static_cast<int>(differences.size()), static_cast<int>(patches.size())};
  Raster<Part> parts(table);
  in_parallel(table.rows, heights.size.pixels() / patches.size() * differences.size() / 8,
              [&](int first, int end) {
                for (int i = first; i < end; ++i) {
                  for (int j = 0; j < table.columns; ++j)
                    parts(i, j) = part(patches[i], differences[j]);
                }
              });
  std::vector<BlockMean> means(differences.size());
  for (int i = 0; i < table.rows; ++i) {
    for (int j = 0; j < table.columns; ++j) {
      means[j].sums[patches[i].block] += parts(i, j).sum;
      means[j].counts[patches[i].block] += parts(i, j).count;
    }
  }
  return means;
}

template std::vector<BlockMean> increment_moments(const terrain::Surface&,
                                                  std::span<const Difference>, int);
template std::vector<BlockMean> increment_moments(const terrain::Profiles&,
                                                  std::span<const Difference>, int);

std::vector<Difference> along_axes(std::span<const int> lags, int dimensions, int order) {
  std::vector<Difference> differences;
  for (int axis = 0; axis < dimensions; ++axis) {
    for (const int lag : lags) differences.push_back({lag * (1 - axis), lag * axis, order});
  }
  return differences;
}

}  // namespace ochre::analysis
