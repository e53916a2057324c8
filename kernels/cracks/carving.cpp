#include "kernels/cracks/carving.hpp"

#include "kernels/parallel.hpp"
#include "kernels/vectorized.hpp"

namespace ochre::cracks {
namespace {

/// From a pixel's centre to its right or lower side. Just under a half, so that an odd width has
/// one more pixel before the side than after it, and not a tie.
constexpr float to_side = 0.499F;
constexpr float no_crack = -1;

/// Each pixel's squared distance from its seed, in spacings.
void squared_distances(const Level& level, int row, float* squares) {
  const Seeds& seeds = level.seeds;
  const std::uint32_t* const labels = &level.labels(row, 0);
  const double scale = 1 / (seeds.spacing * seeds.spacing);
  for (int column = 0; column < seeds.size.columns; ++column) {
    const auto [x, y] = seeds.offset({column + 0.5, row + 0.5}, labels[column]);
    squares[column] = static_cast<float>(scale * (x * x + y * y));
  }
}

/// Discs around the middles of sides, as the greatest of radius² - dx² - dy². That separates into
/// a pass along each row, kept for the latest few, and a pass down them.
class Cutter {
 public:
  Cutter(const Level& level, Width width)
      : level_(level),
        width_(width),
        columns_(level.labels.size.columns),
        radius_(static_cast<float>(std::max(width.at_seed, width.far) / 2)),
        reach_(static_cast<int>(std::ceil(radius_))),
        right_sides_({columns_, 2 * reach_ + 1}),
        lower_sides_(right_sides_.size),
        squared_radii_(columns_, radius_ * radius_),
        line_(columns_),
        padded_(columns_ + 2 * reach_) {}

  void cut(Surface& heights, int first, int end) {
    for (int row = first - reach_; row < first + reach_; ++row) read(row);
    for (int row = first; row < end; ++row) {
      read(row + reach_);
      std::ranges::fill(line_, no_crack);
      for (int k = -reach_; k <= reach_; ++k) {
        raise(line_.data(), kept(right_sides_, row + k), static_cast<float>(k));
        raise(line_.data(), kept(lower_sides_, row + k), static_cast<float>(k) + to_side);
      }
      vectorized([columns = columns_, margins = line_.data(), out = &heights(row, 0)] {
        for (int i = 0; i < columns; ++i) out[i] = margins[i] >= 0 ? 0 : out[i];
      });
    }
  }

 private:
  static float* kept(Surface& rows, int row) { return &rows(wrapped(row, rows.size.rows), 0); }

  void raise(float* margins, const float* from, float offset) const {
    if (std::abs(offset) > radius_) return;
    vectorized([=, columns = columns_] {
      for (int i = 0; i < columns; ++i)
        margins[i] = std::max(margins[i], from[i] - offset * offset);
    });
  }

  void set_radii(int row) {
    squared_distances(level_, row, squared_radii_.data());
    const auto least = static_cast<float>(width_.at_seed / 2);
    const auto growth = static_cast<float>(width_.far / 2) - least;
    vectorized([=, columns = columns_, squares = squared_radii_.data()] {
      for (int i = 0; i < columns; ++i) {
        const float radius = least + growth * std::min(std::sqrt(squares[i]), 1.0F);
        squares[i] = radius * radius;
      }
    });
  }

  void mark_changes(const std::uint32_t* labels, const std::uint32_t* others, int count) {
    vectorized([=, squares = squared_radii_.data(), marks = line_.data()] {
      for (int i = 0; i < count; ++i) {
        const float square = squares[i];
        marks[i] = labels[i] != others[i] ? square : no_crack;
      }
    });
  }

  void spread_marks(float* margins, float shift) {
    copy_round(line_.data(), columns_, reach_, padded_.data());
    std::fill_n(margins, columns_, no_crack);
    for (int k = -reach_; k <= reach_; ++k)
      raise(margins, &padded_[reach_ + k], static_cast<float>(k) + shift);
  }

  void read(int row) {
    const int rows = level_.labels.size.rows;
    if (width_.at_seed != width_.far) set_radii(wrapped(row, rows));
    const std::uint32_t* const labels = &level_.labels(wrapped(row, rows), 0);
    mark_changes(labels, labels + 1, columns_ - 1);
    line_.back() = labels[columns_ - 1] != labels[0] ? squared_radii_.back() : no_crack;
    spread_marks(kept(right_sides_, row), to_side);
    mark_changes(labels, &level_.labels(wrapped(row + 1, rows), 0), columns_);
    spread_marks(kept(lower_sides_, row), 0);
  }

  const Level& level_;
  Width width_;
  int columns_;
  float radius_;
  int reach_;
  Surface right_sides_;
  Surface lower_sides_;
  std::vector<float> squared_radii_;
  std::vector<float> line_;
  std::vector<float> padded_;
};

}  // namespace

void cut(Surface& heights, const Level& level, Width width) {
  if (width.at_seed == 0 && width.far == 0) return;
  in_parallel(heights.size.rows, heights.size.columns,
              [&](int first, int end) { Cutter(level, width).cut(heights, first, end); });
}

Surface carved(const Network& network, Width width, double raising) {
  const Size size = network.back().labels.size;
  Surface heights = Surface::unset(size);
  in_parallel(size.rows, size.columns, [&](int first, int end) {
    for (int row = first; row < end; ++row) {
      float* const out = &heights(row, 0);
      if (raising == 0) {
        std::fill_n(out, size.columns, 1.0F);
        continue;
      }
      squared_distances(network.back(), row, out);
      for (int i = 0; i < size.columns; ++i) out[i] = 1 + static_cast<float>(raising) * out[i];
    }
  });
  for (const Level& level : network) {
    const double scale = level.seeds.spacing / network.back().seeds.spacing;
    cut(heights, level, {scale * width.at_seed, scale * width.far});
  }
  return heights;
}

}  // namespace ochre::cracks
