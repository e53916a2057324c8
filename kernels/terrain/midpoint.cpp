#include "kernels/terrain/midpoint.hpp"

#include <bit>
#include <cmath>

#include "kernels/parallel.hpp"
#include "kernels/random/normals.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::terrain {
namespace {

/// Lattices above the finest reach two points past the top and the left, for diamond-square's sake.
constexpr int margin = 2;

/// One halving. Square (i, j) has the coarse point (i, j) at its top left, and gives four fine
/// ones.
class Cut {
 public:
  struct Rule {
    Subdivision subdivision;
    float edge_deviation;
    float centre_deviation;
    Stream stream;
  };

  /// Makes the squares from column `first` on.
  Cut(const Surface& coarse, int first, const Rule& rule)
      : coarse_(coarse),
        rule_(rule),
        first_(first),
        squares_(coarse.size.columns - 1),
        tops_(squares_),
        bottoms_(squares_),
        centres_(squares_),
        centres_above_(squares_),
        lefts_(squares_) {}

  /// Must come before the first `advance`, with the same row.
  void start(int row) {
    if (rule_.subdivision == Subdivision::midpoint) return edges_from_ends(row, bottoms_);
    centres_from_corners(row - 1);
  }

  /// Makes the next row of squares.
  void advance(int row) {
    const float* upper = &coarse_(row, 0);
    const float* lower = &coarse_(row + 1, 0);
    if (rule_.subdivision == Subdivision::midpoint) {
      std::swap(tops_, bottoms_);
      edges_from_ends(row + 1, bottoms_);
      displace(lefts_, left, row, 0, [=](int i) { return (upper[i] + lower[i]) / 2; });
      displace(centres_, centre, row, 0, [tops = tops_.data(), bottoms = bottoms_.data()](int i) {
        return (tops[i] + bottoms[i]) / 2;
      });
      return;
    }
    std::swap(centres_, centres_above_);
    centres_from_corners(row);
    const float* centres = centres_.data();
    const float* above = centres_above_.data();
    displace(tops_, top, row, 0,
             [=](int i) { return (upper[i] + upper[i + 1] + above[i] + centres[i]) / 4; });
    displace(lefts_, left, row, 1,
             [=](int i) { return (upper[i] + lower[i] + centres[i - 1] + centres[i]) / 4; });
  }

  void write_upper(int row, std::span<float> fine) const {
    interleave(&coarse_(row, first_), &tops_[first_], fine);
  }
  void write_lower(std::span<float> fine) const {
    interleave(&lefts_[first_], &centres_[first_], fine);
  }

 private:
  enum Place : std::uint8_t { top, left, centre };

  template <class Mean>
  void displace(Buffer<float>& points, Place place, int row, int from, Mean mean) const {
    fill_normals(rule_.stream.branch(3 * row + place), points);
    const float deviation = place == centre ? rule_.centre_deviation : rule_.edge_deviation;
    vectorized([=, heights = points.data(), end = squares_] {
      for (int i = from; i < end; ++i) heights[i] = mean(i) + deviation * heights[i];
    });
  }

  void edges_from_ends(int row, Buffer<float>& edges) const {
    displace(edges, top, row, 0,
             [ends = &coarse_(row, 0)](int i) { return (ends[i] + ends[i + 1]) / 2; });
  }

  void centres_from_corners(int row) {
    displace(centres_, centre, row, 0,
             [upper = &coarse_(row, 0), lower = &coarse_(row + 1, 0)](int i) {
               return (upper[i] + upper[i + 1] + lower[i] + lower[i + 1]) / 4;
             });
  }

  static void interleave(const float* even, const float* odd, std::span<float> fine) {
    vectorized([=] {
      for (std::size_t i = 0; i < fine.size() / 2; ++i) {
        fine[2 * i] = even[i];
        fine[2 * i + 1] = odd[i];
      }
    });
    if (fine.size() % 2 == 1) fine.back() = even[fine.size() / 2];
  }

  const Surface& coarse_;
  Rule rule_;
  int first_;
  int squares_;
  Buffer<float> tops_;
  Buffer<float> bottoms_;
  Buffer<float> centres_;
  Buffer<float> centres_above_;
  Buffer<float> lefts_;
};

}  // namespace

Midpoint::Midpoint(Size size, double hurst, Subdivision subdivision)
    : size_(size),
      hurst_(hurst),
      subdivision_(size.rows == 1 ? Subdivision::midpoint : subdivision),
      levels_(static_cast<int>(std::bit_width(std::max(size.columns, size.rows) - 2U))) {
  // On a lattice so large that its edges do not count, and so the same for all.
  const auto at_lag_one = [](Subdivision rule, Difference step) {
    constexpr int cuts = 20;
    return sensitivities(rule, {(1 << cuts) + 1, (1 << cuts) + 1}, step, cuts);
  };
  if (size.rows == 1) {
    // Neighbours are a parent and its child, and have unit variance already unless H is 1.
    if (hurst == 1) scale_ = 1 / std::sqrt((levels_ + 1) / 2.0);
  } else if (subdivision == Subdivision::midpoint) {
    static const std::array axes{at_lag_one(subdivision, {1, 0}), at_lag_one(subdivision, {0, 1})};
    scale_ = 1 / std::sqrt((mean_square(axes[0]) + mean_square(axes[1])) / 2);
  } else {
    static const std::vector either_axis = at_lag_one(subdivision, {1, 0});
    scale_ = 1 / std::sqrt(mean_square(either_axis));
  }
}

double Midpoint::mean_square(std::span<const Sensitivity> levels) const {
  double sum = levels[levels_ - 1].corners * std::pow(corner_deviation(), 2);
  for (int level = 0; level < levels_; ++level) {
    sum += levels[level].edges * std::pow(edge_deviation(level), 2) +
           levels[level].centres * std::pow(centre_deviation(level), 2);
  }
  return sum;
}

std::vector<double> Midpoint::expected_variogram(std::span<const Difference> differences) const {
  std::vector<double> variogram(differences.size());
  in_parallel(static_cast<int>(differences.size()), 1 << 20, [&](int first, int end) {
    for (int i = first; i < end; ++i)
      variogram[i] = mean_square(sensitivities(subdivision_, size_, differences[i], levels_));
  });
  return variogram;
}

double Midpoint::edge_deviation(int level) const {
  // What a midpoint's variance lacks, once it is the mean of its parents.
  const double share = hurst_ < 1 ? 1 - std::pow(4, hurst_ - 1) : 0.5;
  return scale_ * std::sqrt(share) * std::exp2(level * hurst_);
}

double Midpoint::centre_deviation(int level) const {
  return edge_deviation(level) *
         (subdivision_ == Subdivision::midpoint ? 1 : std::exp2(hurst_ / 2));
}

double Midpoint::corner_deviation() const {
  return scale_ * std::exp2(levels_ * hurst_ - (hurst_ < 1 ? 0.5 : 1));
}

Profiles Midpoint::profile(Stream stream) const {
  Buffer<double> points;
  Buffer<float> noise;
  for (int level = levels_; level >= 0; --level) {
    const int count = ((size_.columns - 2) >> level) + 2;
    noise.resize(level == levels_ ? count : count / 2);
    fill_normals(stream.branch(level), noise);
    auto finer = scratch<double>(count);
    const double deviation = level == levels_ ? corner_deviation() : edge_deviation(level);
    for (int i = 0; i < count; ++i) {
      finer[i] = level == levels_ ? deviation * noise[i]
                 : i % 2 == 0     ? points[i / 2]
                              : (points[i / 2] + points[i / 2 + 1]) / 2 + deviation * noise[i / 2];
    }
    points = std::move(finer);
  }
  Profiles heights({});
  heights.size = size_;
  heights.values = std::move(points);
  return heights;
}

Surface Midpoint::lattice(Size size, int level, Stream stream) const {
  Surface fine = Surface::unset(size);
  if (level == levels_) {
    fill_normals(stream.branch(level), fine.values);
    for (float& height : fine.values) height *= static_cast<float>(corner_deviation());
    return fine;
  }
  const int first = level == 0 ? margin : margin / 2;
  const Size squares{(size.columns + 1) / 2, (size.rows + 1) / 2};
  const Surface coarse =
      lattice({first + squares.columns + 1, first + squares.rows + 1}, level + 1, stream);
  const Cut::Rule rule{subdivision_, static_cast<float>(edge_deviation(level)),
                       static_cast<float>(centre_deviation(level)), stream.branch(level)};
  const auto row = [&](int index) { return std::span(&fine(index, 0), size.columns); };
  in_parallel(squares.rows, 2 * size.columns, [&](int from, int end) {
    Cut cut(coarse, first, rule);
    cut.start(first + from);
    for (int j = from; j < end; ++j) {
      cut.advance(first + j);
      cut.write_upper(first + j, row(2 * j));
      if (2 * j + 1 < size.rows) cut.write_lower(row(2 * j + 1));
    }
  });
  return fine;
}

Heights Midpoint::sample(Stream stream) const {
  if (size_.rows == 1) return profile(stream);
  return lattice(size_, 0, stream);
}

}  // namespace ochre::terrain
